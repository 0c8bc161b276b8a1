package dev.jtblgen.mc.assembler;

/** Thrown when an instruction cannot take what it is given. Another form may well take it. */
final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The flat operand at fault, or -1 for the instruction as a whole. */
  final int operand;

  /** What follows the name of the operand or instruction in a message. */
  final String reason;

  Misfit(int operand, String reason) {
    super(reason, null, false, false);
    this.operand = operand;
    this.reason = reason;
  }
}
