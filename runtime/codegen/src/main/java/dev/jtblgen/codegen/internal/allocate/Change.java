package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.List;
import java.util.function.Function;

/** One edit that allocation made to a block. {@link Checker} verifies the list of these edits. */
sealed interface Change {
  /** A step with its registers replaced. */
  record Kept(NumberedInstruction step, MachineInstruction result) implements Change {}

  /**
   * A move to the same register, an IMPLICIT_DEF, or a constant that is rematerialized at its uses.
   */
  record Dropped(NumberedInstruction step) implements Change {}

  record Store(int home, Register from, RegisterClass registerClass) implements Change {}

  record Reload(int home, Register to, RegisterClass registerClass) implements Change {}

  /** A value that goes from one of its pieces to the next. */
  record Copy(Register to, Register from, RegisterClass registerClass) implements Change {}

  /** A step that makes a constant, run again. */
  record Rematerialized(NumberedInstruction step, Register to) implements Change {}

  static Change of(NumberedInstruction step, Function<VirtualOperand, MachineOperand> replacement) {
    List<MachineOperand> old = step.instruction.operands();
    MachineOperand[] operands = old.toArray(new MachineOperand[old.size()]);
    boolean differs = false;
    for (int at = 0; at < step.mentions.size(); at++) {
      VirtualOperand mention = step.mentions.get(at);
      MachineOperand operand = replacement.apply(mention);
      differs |= !operand.equals(operands[mention.index]);
      operands[mention.index] = operand;
    }
    if (step.isMove && operands[0].equals(operands[1])) {
      return new Dropped(step);
    }
    return new Kept(
        step, differs ? step.instruction.withOperands(List.of(operands)) : step.instruction);
  }
}
