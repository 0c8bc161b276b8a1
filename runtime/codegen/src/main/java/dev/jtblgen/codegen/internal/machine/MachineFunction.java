package dev.jtblgen.codegen.internal.machine;

import dev.jtblgen.codegen.internal.layout.Region;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A function after selection.
 *
 * @param blocks in the order of the output
 * @param frame its private memory
 */
public record MachineFunction(IrFunction source, List<MachineBlock> blocks, Region frame) {
  /** Every instruction, in order. */
  public List<MachineInstruction> instructions() {
    List<MachineInstruction> all = new ArrayList<>();
    blocks.forEach(block -> all.addAll(block.instructions()));
    return all;
  }

  /** Replaces each instruction. */
  public void replaceInstructions(UnaryOperator<MachineInstruction> replacement) {
    blocks.forEach(block -> block.instructions().replaceAll(replacement));
  }

  /** Replaces each virtual register, in the order of the instructions. */
  public void replaceRegisters(
      Function<MachineOperand.VirtualRegister, ? extends MachineOperand> replacement) {
    replaceInstructions(
        instruction -> {
          List<MachineOperand> operands = new ArrayList<>(instruction.operands());
          operands.replaceAll(
              operand ->
                  operand instanceof MachineOperand.VirtualRegister register
                      ? replacement.apply(register)
                      : operand);
          return new MachineInstruction(instruction.opcode(), operands);
        });
  }
}
