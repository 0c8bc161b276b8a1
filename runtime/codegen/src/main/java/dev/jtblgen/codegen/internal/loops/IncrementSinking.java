package dev.jtblgen.codegen.internal.loops;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Moves the increment of an induction variable, or another update of a variable, below the last use
 * of the old value. The selector puts an increment at the first access whose address is the same
 * sum. If the old value is needed after that, the two cannot share a register, which costs a copy
 * in each iteration.
 */
final class IncrementSinking {
  /** How many instructions a step may pass. */
  private static final int FARTHEST = 200;

  private IncrementSinking() {}

  static void run(MachineBlock block, InstructionInfo instructions, RegisterClasses classes) {
    if (block.successors().isEmpty()) {
      return;
    }
    List<MachineInstruction> code = block.instructions();
    Map<MachineOperand, MachineOperand> sources = new HashMap<>();
    for (MachineInstruction each : code) {
      if (classes.isMove(each)) {
        sources.put(each.operand(0), each.operand(1));
      }
    }
    Map<MachineOperand, MachineOperand> targets = new HashMap<>();
    for (int at = code.size() - 1; at >= 0; at--) {
      MachineInstruction each = code.get(at);
      if (classes.isMove(each)) {
        targets.put(each.operand(1), each.operand(0));
      } else if (!each.operands().isEmpty()
          && targets.containsKey(each.operand(0))
          && isPlain(each, instructions.describe(each.opcode()))) {
        MachineOperand old = oldValue(each, requireNonNull(targets.get(each.operand(0))), sources);
        if (old != null) {
          Collections.rotate(code.subList(at, lastReader(code, at, old, instructions) + 1), -1);
        }
      }
    }
  }

  /** The input whose register the result should take over, on its way to {@code target}. */
  private static @Nullable MachineOperand oldValue(
      MachineInstruction step, MachineOperand target, Map<MachineOperand, MachineOperand> sources) {
    boolean isAlone = true;
    for (int at = 1; at < step.operands().size(); at++) {
      if (target.equals(sources.get(step.operand(at)))) {
        return step.operand(at);
      }
      isAlone &= at == 1 || step.operand(at) instanceof MachineOperand.Immediate;
    }
    return isAlone && target instanceof VirtualRegister ? step.operand(1) : null;
  }

  /** Whether it only computes one register from others and constants. */
  private static boolean isPlain(MachineInstruction instruction, InstructionDescriptor descriptor) {
    List<MachineOperand> operands = instruction.operands();
    for (int at = 1; at < operands.size(); at++) {
      MachineOperand each = operands.get(at);
      if (each.equals(operands.get(0))
          || !(each instanceof VirtualRegister || each instanceof MachineOperand.Immediate)) {
        return false;
      }
    }
    return ConstantHoisting.isPure(descriptor)
        && operands.size() > 2
        && operands.get(0) instanceof VirtualRegister
        && operands.get(1) instanceof VirtualRegister;
  }

  /** The last reader of a step's input that the step can pass; or else the step itself. */
  private static int lastReader(
      List<MachineInstruction> code, int step, MachineOperand input, InstructionInfo instructions) {
    MachineOperand result = code.get(step).operand(0);
    boolean hasTwoInputs = code.get(step).operand(2) instanceof VirtualRegister;
    int last = step;
    for (int at = step + 1; at < Math.min(code.size(), step + FARTHEST); at++) {
      MachineInstruction each = code.get(at);
      InstructionDescriptor descriptor = instructions.describe(each.opcode());
      List<MachineOperand> registers =
          each.operands().stream().map(ConstantHoisting::wholeOf).toList();
      int mention = registers.indexOf(input);
      if (registers.contains(result)
          || !Collections.disjoint(
              registers.subList(0, descriptor.outputCount()), code.get(step).operands())
          || ConstantHoisting.updatesInputs(each)
          || descriptor.has(InstructionFlag.IS_BRANCH)
          || descriptor.has(InstructionFlag.IS_TERMINATOR)
          || (descriptor.has(InstructionFlag.IS_CALL) && (mention >= 0 || hasTwoInputs))) {
        break;
      }
      last = mention >= 0 ? at : last;
    }
    return last;
  }
}
