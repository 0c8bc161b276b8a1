package dev.jtblgen.lang;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@link Syntax#format} made of a file. Immutable. */
public final class FormatResult {
  private final @Nullable SourceFile formatted;
  private final boolean isChanged;
  private final List<Diagnostic> diagnostics;

  FormatResult(SourceFile formatted, boolean isChanged) {
    this.formatted = formatted;
    this.isChanged = isChanged;
    this.diagnostics = List.of();
  }

  FormatResult(List<Diagnostic> errors) {
    this.formatted = null;
    this.isChanged = false;
    this.diagnostics = List.copyOf(errors);
  }

  /** The formatted text under the file's name; empty after an error. */
  public Optional<SourceFile> formatted() {
    return Optional.ofNullable(formatted);
  }

  /** Whether there is a formatted text, and it differs from the file. */
  public boolean isChanged() {
    return isChanged;
  }

  /** The errors that kept the file from being formatted. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
