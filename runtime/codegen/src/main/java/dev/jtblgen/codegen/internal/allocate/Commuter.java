package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.instruction.Opcode;
import java.util.List;
import java.util.Optional;

/**
 * Swaps the inputs of a commutable two-address instruction where that saves a copy. Selection
 * writes such an instruction as {@code d = copy a; d = op d, b}.
 */
final class Commuter {
  private Commuter() {}

  /** Edits the function, and returns whether it did; {@code code} is then out of date. */
  static boolean run(Code code, RegisterClasses classes) {
    boolean changed = false;
    for (Block block : code.blocks) {
      for (int index = 1; index < block.steps.size(); index++) {
        NumberedInstruction copy = block.steps.get(index - 1);
        NumberedInstruction step = block.steps.get(index);
        if (hasShape(copy, step) && gains(copy, step)) {
          changed |=
              swap(copy, step, block.source.instructions().subList(index - 1, index + 1), classes);
        }
      }
    }
    return changed;
  }

  static boolean maySwap(InstructionDescriptor descriptor) {
    return descriptor.has(InstructionFlag.IS_COMMUTABLE)
        && descriptor.outputCount() == 1
        && descriptor.operands().size() >= 3
        && descriptor.operands().get(1).tiedTo().isPresent();
  }

  private static boolean hasShape(NumberedInstruction copy, NumberedInstruction step) {
    List<MachineOperand> operands = step.instruction.operands();
    return copy.isCopy()
        && maySwap(step.descriptor)
        && operands.get(0) instanceof VirtualRegister
        && operands.get(2) instanceof VirtualRegister
        && operands.get(0).equals(copy.instruction.operand(0))
        && !operands.get(0).equals(copy.instruction.operand(1))
        && step.mentions.stream()
            .skip(2)
            .noneMatch(each -> each.range.equals(step.mentions.get(0).range));
  }

  private static boolean gains(NumberedInstruction copy, NumberedInstruction step) {
    LiveRange result = step.mentions.get(0).range;
    LiveRange tied = copy.mentions.get(1).range;
    LiveRange other = step.mentions.get(2).range;
    int after = step.slot + NumberedInstruction.STORE;
    return !other.isLiveAt(after)
        && (tied.isLiveAt(after) || (returnsTo(result, other) && !returnsTo(result, tied)));
  }

  /** Whether the result is copied to where the input came from, as a sum in a loop is. */
  private static boolean returnsTo(LiveRange result, LiveRange input) {
    NumberedInstruction first = input.mentions.get(0).step;
    NumberedInstruction last = result.mentions.get(result.mentions.size() - 1).step;
    if (!last.isCopy()) {
      return false;
    }
    LiveRange destination = last.mentions.get(0).range;
    return destination.equals(input)
        || (first.isCopy() && destination.equals(first.mentions.get(1).range));
  }

  private static boolean swap(
      NumberedInstruction copy,
      NumberedInstruction step,
      List<MachineInstruction> both,
      RegisterClasses classes) {
    MachineOperand result = step.instruction.operand(0);
    MachineOperand tied = copy.instruction.operand(1);
    MachineOperand other = step.instruction.operand(2);
    Optional<Opcode> move = classes.move(result, other);
    if (move.isEmpty() || !classes.fits(tied, step.descriptor.operands().get(2).type())) {
      return false;
    }
    both.set(0, MachineInstruction.of(move.get(), result, other).locatedAt(copy.instruction));
    both.set(1, step.instruction.withOperand(2, tied));
    return true;
  }
}
