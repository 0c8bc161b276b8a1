package dev.jtblgen.mc.internal.encode;

/** Thrown when an operand does not fit an instruction form. Another form may still accept it. */
public final class OperandMismatch extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The flat operand at fault, or -1 for the instruction as a whole. */
  public final int operand;

  /** What follows the name of the operand or instruction in a message. */
  public final String reason;

  public OperandMismatch(int operand, String reason) {
    super(reason, null, false, false);
    this.operand = operand;
    this.reason = reason;
  }
}
