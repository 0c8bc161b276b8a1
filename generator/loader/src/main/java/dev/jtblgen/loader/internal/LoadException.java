package dev.jtblgen.loader.internal;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticRenderer;
import java.util.List;

/** Says why a description could not be loaded. */
public final class LoadException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Diagnostic> diagnostics;

  LoadException(List<Diagnostic> diagnostics) {
    super(DiagnosticRenderer.PLAIN.render(diagnostics));
    this.diagnostics = List.copyOf(diagnostics);
  }

  LoadException(String tag, String message) {
    this(List.of(Diagnostic.error(tag, message)));
  }

  /** Everything that was found, of which at least one is an error. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
