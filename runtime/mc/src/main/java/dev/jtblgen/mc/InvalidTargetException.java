package dev.jtblgen.mc;

/** Thrown when a target, processor or feature is asked for that does not exist or cannot be had. */
public final class InvalidTargetException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Takes a message that is fit to show to a user. */
  public InvalidTargetException(String message) {
    super(message);
  }
}
