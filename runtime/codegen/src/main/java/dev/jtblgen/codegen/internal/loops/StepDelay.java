package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Moves the step of a counter down to where its result is first needed. The selector puts a step at
 * the first access that has the same sum as its address. If the old value is needed after that, the
 * two cannot share a register, which costs a copy in each iteration.
 */
final class StepDelay {
  /** How many instructions a step may pass. */
  private static final int FARTHEST = 200;

  private StepDelay() {}

  static void run(MachineBlock block, InstructionInfo instructions, RegisterClasses classes) {
    if (block.successors().isEmpty()) {
      return;
    }
    List<MachineInstruction> code = block.instructions();
    Set<MachineOperand> copied = new HashSet<>();
    for (int at = code.size() - 1; at >= 0; at--) {
      MachineInstruction each = code.get(at);
      if (classes.isMove(each)) {
        if (each.operand(0) instanceof VirtualRegister) {
          copied.add(each.operand(1));
        }
      } else if (!each.operands().isEmpty()
          && copied.contains(each.operand(0))
          && isStep(each, instructions.describe(each.opcode()))) {
        Collections.rotate(code.subList(at, lastReader(code, at, instructions) + 1), -1);
      }
    }
  }

  /** Whether it only computes one register from another and constants. */
  private static boolean isStep(MachineInstruction instruction, InstructionDescriptor descriptor) {
    List<MachineOperand> operands = instruction.operands();
    return ConstantSharing.isPure(descriptor)
        && operands.size() > 2
        && operands.get(0) instanceof VirtualRegister
        && operands.get(1) instanceof VirtualRegister
        && !operands.get(0).equals(operands.get(1))
        && operands.stream().skip(2).allMatch(MachineOperand.Immediate.class::isInstance);
  }

  /** The last reader of a step's input that the step can pass; or else the step itself. */
  private static int lastReader(
      List<MachineInstruction> code, int step, InstructionInfo instructions) {
    MachineOperand result = code.get(step).operand(0);
    MachineOperand input = code.get(step).operand(1);
    int last = step;
    for (int at = step + 1; at < Math.min(code.size(), step + FARTHEST); at++) {
      MachineInstruction each = code.get(at);
      InstructionDescriptor descriptor = instructions.describe(each.opcode());
      List<MachineOperand> registers =
          each.operands().stream().map(ConstantSharing::wholeOf).toList();
      int mention = registers.indexOf(input);
      if (registers.contains(result)
          || (mention >= 0 && mention < descriptor.outputCount())
          || ConstantSharing.updatesInputs(each)
          || descriptor.has(InstructionFlag.IS_BRANCH)
          || descriptor.has(InstructionFlag.IS_TERMINATOR)
          || (mention >= 0 && descriptor.has(InstructionFlag.IS_CALL))) {
        break;
      }
      last = mention >= 0 ? at : last;
    }
    return last;
  }
}
