package dev.jtblgen.lang;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.source.SourceFile;
import java.util.List;
import java.util.Optional;

/**
 * What a load produced.
 *
 * @param records the records; after an error, only those that could be made
 * @param diagnostics errors, warnings and dumps, in the order found
 * @param sources every file read, the root first, each once
 */
public record LoadResult(
    RecordSet records, List<Diagnostic> diagnostics, List<SourceFile> sources) {
  /** Copies the lists. */
  public LoadResult {
    diagnostics = List.copyOf(diagnostics);
    sources = List.copyOf(sources);
  }

  /** Whether any diagnostic is an error. */
  public boolean hasErrors() {
    return firstError().isPresent();
  }

  /**
   * The records of a load that had no error.
   *
   * @throws DiagnosticException with the first error, if there was one
   */
  public RecordSet recordsOrThrow() {
    Optional<Diagnostic> error = firstError();
    if (error.isPresent()) {
      throw new DiagnosticException(error.get());
    }
    return records;
  }

  private Optional<Diagnostic> firstError() {
    for (Diagnostic diagnostic : diagnostics) {
      if (diagnostic.isError()) {
        return Optional.of(diagnostic);
      }
    }
    return Optional.empty();
  }
}
