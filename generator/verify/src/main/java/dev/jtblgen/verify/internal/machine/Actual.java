package dev.jtblgen.verify.internal.machine;

import dev.jtblgen.verify.internal.logic.Expr;

/** What an instruction is given in one operand. */
public sealed interface Actual {
  /** A value that is still to be put in a register. */
  record Computed(Expr value) implements Actual {}

  /** All the bits of a register, which the instructions that use them may take for any type. */
  record Contents(Expr bits) implements Actual {}

  record InRegister(String name) implements Actual {}

  /** An {@code i64} that stands in the instruction. */
  record Immediate(Expr value, Origin origin) implements Actual {}

  /** Who answers for an immediate's fitting its operand. */
  enum Origin {
    /** The rule does. In the operand of a label, such a number is a distance. */
    NUMBER,
    /** The linker refuses an address that does not fit. */
    ADDRESS,
    /** A relocation of an address must fit, whatever the address is. */
    PART_OF_ADDRESS
  }
}
