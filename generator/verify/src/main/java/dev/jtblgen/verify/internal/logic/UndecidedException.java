package dev.jtblgen.verify.internal.logic;

/** Says that a rule cannot be put in terms that a solver or a test could judge. */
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
