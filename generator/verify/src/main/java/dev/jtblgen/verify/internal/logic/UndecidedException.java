package dev.jtblgen.verify.internal.logic;

/** Says that a rule cannot be modelled, so neither a solver nor a test can decide it. */
public final class UndecidedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;

  public UndecidedException(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
