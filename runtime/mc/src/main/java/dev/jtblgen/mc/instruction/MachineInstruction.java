package dev.jtblgen.mc.instruction;

import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.List;

/** An opcode and its operands, in the order of {@link InstructionDescriptor#operands}. */
public record MachineInstruction(Opcode opcode, List<MachineOperand> operands) {
  /** Copies the operands. */
  public MachineInstruction {
    operands = List.copyOf(operands);
  }

  /** Makes an instruction. */
  public static MachineInstruction of(Opcode opcode, MachineOperand... operands) {
    return new MachineInstruction(opcode, List.of(operands));
  }

  /** The value of the operand at {@code index}, which must be an integer. */
  public long immediate(int index) {
    if (operand(index) instanceof MachineOperand.Immediate immediate) {
      return immediate.value();
    }
    throw new IllegalArgumentException("operand " + index + " of " + opcode + " is not an integer");
  }

  /** The register at {@code index}, which must be one of the target's. */
  public Register register(int index) {
    if (operand(index) instanceof MachineOperand.PhysicalRegister physical) {
      return physical.register();
    }
    throw new IllegalArgumentException("operand " + index + " of " + opcode + " is not a register");
  }

  /** The same instruction with one more operand. */
  public MachineInstruction plus(MachineOperand operand) {
    List<MachineOperand> longer = new ArrayList<>(operands);
    longer.add(operand);
    return new MachineInstruction(opcode, longer);
  }

  /** The operand at {@code index}. */
  public MachineOperand operand(int index) {
    return operands.get(index);
  }
}
