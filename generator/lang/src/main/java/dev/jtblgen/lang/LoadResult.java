package dev.jtblgen.lang;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.source.SourceFile;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a load produced. Immutable. */
public final class LoadResult {
  private final RecordSet records;
  private final List<Diagnostic> diagnostics;
  private final List<SourceFile> sources;
  private final @Nullable Index index;

  LoadResult(
      RecordSet records,
      List<Diagnostic> diagnostics,
      List<SourceFile> sources,
      @Nullable Index index) {
    this.records = records;
    this.diagnostics = List.copyOf(diagnostics);
    this.sources = List.copyOf(sources);
    this.index = index;
  }

  /** The records; after an error, only those that could be made. */
  public RecordSet records() {
    return records;
  }

  /** Errors, warnings and dumps, in the order found. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** Every file that was read, the root first, each once. */
  public List<SourceFile> sources() {
    return sources;
  }

  /**
   * The cross references, if {@link TableGen#withIndex()} asked for them. There are none if the
   * root could not be read or the memory ran out.
   */
  public Optional<Index> index() {
    return Optional.ofNullable(index);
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
