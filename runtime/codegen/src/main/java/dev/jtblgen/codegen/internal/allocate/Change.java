package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One entry in the account of what became of a block, which is what {@link Checker} reads. */
sealed interface Change {
  /** A step with its registers replaced. */
  record Kept(Step step, MachineInstruction result) implements Change {}

  /** An idle move, an IMPLICIT_DEF, or a constant that is made where it is needed instead. */
  record Dropped(Step step) implements Change {}

  record Store(int home, Register from, RegisterClass registerClass) implements Change {}

  record Reload(int home, Register to, RegisterClass registerClass) implements Change {}

  /** A step that makes a constant, run again. */
  record Repeated(Step step, Register to) implements Change {}

  static Change of(Step step, Function<Mention, MachineOperand> replacement) {
    List<MachineOperand> operands = new ArrayList<>(step.instruction.operands());
    step.mentions.forEach(each -> operands.set(each.index, replacement.apply(each)));
    return step.isMove && operands.get(0).equals(operands.get(1))
        ? new Dropped(step)
        : new Kept(step, new MachineInstruction(step.instruction.opcode(), operands));
  }
}
