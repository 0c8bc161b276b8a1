package dev.jtblgen.ir;

/**
 * IR that is ill-formed, or that a target cannot compile. {@link #getMessage} is the whole
 * diagnostic: place, reason, source line and caret.
 */
public class IrException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Position position;
  private final String reason;

  /** An error at a place, which may be {@link Position#NONE}. */
  public IrException(Position position, String reason) {
    super(position.render("error", reason));
    this.position = position;
    this.reason = reason;
  }

  /** An error that has no place. */
  public IrException(String reason) {
    this(Position.NONE, reason);
  }

  /** Where the fault is; {@link Position#NONE} in IR that was built. */
  public Position position() {
    return position;
  }

  /** What is wrong, without the place. */
  public String reason() {
    return reason;
  }
}
