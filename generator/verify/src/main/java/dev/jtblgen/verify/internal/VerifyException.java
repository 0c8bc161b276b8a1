package dev.jtblgen.verify.internal;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.List;

/** Says why no rule could be checked. */
public final class VerifyException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Diagnostic> diagnostics;

  VerifyException(List<Diagnostic> diagnostics) {
    super(diagnostics.toString());
    this.diagnostics = List.copyOf(diagnostics);
  }

  /** Everything that was found, of which at least one is an error. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
