package dev.jtblgen.verify.internal.machine;

import dev.jtblgen.verify.internal.logic.Expr;

/** The value of one operand of an instruction. */
public sealed interface OperandValue {
  /** A value that is still to be put in a register. */
  record Computed(Expr value) implements OperandValue {}

  /** All the bits of a register, which the instructions that use them may take for any type. */
  record Contents(Expr bits) implements OperandValue {}

  record InRegister(String name) implements OperandValue {}

  /** An {@code i64} that stands in the instruction. */
  record Immediate(Expr value, Origin origin) implements OperandValue {}

  /** Who must make sure that an immediate fits its operand. */
  enum Origin {
    /** The rule must make sure. In a label's operand, such a number is a distance. */
    NUMBER,
    /** The linker refuses an address that does not fit. */
    ADDRESS,
    /** A relocation of an address must fit, whatever the address is. */
    PART_OF_ADDRESS
  }
}
