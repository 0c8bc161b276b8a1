package dev.jtblgen.codegen.internal.assembly;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.machine.Constraint;

/**
 * What is substituted for one operand in the assembly text. {@code first} is an index into the
 * statement's registers.
 */
sealed interface Spelling {
  record InRegisters(int first, OperandRegisters holder) implements Spelling {}

  /** {@code bytes} is the size of the value. */
  record InMemory(int first, Constraint.Memory form, long bytes) implements Spelling {}

  record Immediate(long value) implements Spelling {}

  record Address(MachineOperand.Symbol symbol) implements Spelling {}

  /** Memory that the text does not mention, and that therefore needs no register. */
  record Unmentioned() implements Spelling {}
}
