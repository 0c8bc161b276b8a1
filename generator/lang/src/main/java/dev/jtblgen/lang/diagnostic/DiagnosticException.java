package dev.jtblgen.lang.diagnostic;

/** Thrown when a record does not hold what was asked of it. It carries a located error. */
public final class DiagnosticException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Diagnostic diagnostic;

  /** Wraps a diagnostic. */
  public DiagnosticException(Diagnostic diagnostic) {
    this.diagnostic = diagnostic;
  }

  /** What is wrong, and where. */
  public Diagnostic diagnostic() {
    return diagnostic;
  }

  @Override
  public String getMessage() {
    return String.valueOf(diagnostic);
  }
}
