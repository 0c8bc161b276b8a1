package dev.jtblgen.mc.select;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.Register;
import java.util.List;

/** The right-hand side of a pattern that matched: a tree of instructions over nodes. */
public sealed interface Selection permits Node, Selection.Instruction, Selection.Fixed {
  /** An instruction. Its first output is its value. */
  record Instruction(Opcode opcode, List<Selection> inputs) implements Selection {}

  /** An operand that is already decided. */
  record Fixed(MachineOperand operand) implements Selection {}

  /** See {@link Instruction}. */
  static Selection instruction(Opcode opcode, Selection... inputs) {
    return new Instruction(opcode, List.of(inputs));
  }

  /** An integer operand. */
  static Selection immediate(long value) {
    return new Fixed(new MachineOperand.Immediate(value));
  }

  /** One of the target's registers. */
  static Selection register(Register register) {
    return new Fixed(new MachineOperand.PhysicalRegister(register));
  }
}
