package dev.jtblgen.codegen.internal.flags;

import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.machine.FlagTable;
import dev.jtblgen.mc.machine.FlagTable.Code;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces a branch around a few instructions by those instructions, under a condition. */
final class IfConverter {
  private final InstructionEffects effects;
  private final FlagTable.Predication predication;
  private final Edges edges;

  IfConverter(InstructionEffects effects, FlagTable.Predication predication, Edges edges) {
    this.effects = effects;
    this.predication = predication;
    this.edges = edges;
  }

  /** The blocks stay, so that no label is lost, and each falls into the next. */
  void run(MachineFunction function) {
    List<MachineBlock> blocks = function.blocks();
    for (int at = 0; at + 2 < blocks.size(); at++) {
      MachineBlock head = blocks.get(at);
      MachineBlock skipped = blocks.get(at + 1);
      MachineBlock target = blocks.get(at + 2);
      Code code = codeOfBranch(head, target);
      Code opposite = code == null ? null : effects.table().opposite(code).orElse(null);
      if (code == null || opposite == null || !edges.predecessors(skipped).equals(List.of(head))) {
        continue;
      }
      boolean isDiamond =
          at + 3 < blocks.size()
              && edges.predecessors(target).equals(List.of(head))
              && skipped.successors().equals(List.of(blocks.get(at + 3)))
              && target.successors().equals(skipped.successors())
              && goesTo(skipped, blocks.get(at + 3));
      if ((isDiamond && convertDiamond(skipped, opposite, target, code))
          || convertTriangle(skipped, opposite, target)) {
        skipped.setLikelihood(head.chanceOf(head.successors().indexOf(skipped)));
        head.instructions().remove(head.instructions().size() - 1);
        head.successors().remove(target);
      }
    }
  }

  private @Nullable Code codeOfBranch(MachineBlock head, MachineBlock target) {
    if (!goesTo(head, target)) {
      return null;
    }
    MachineInstruction branch = head.instructions().get(head.instructions().size() - 1);
    Mark.Reads mark = Mark.on(branch, Mark.Reads.class);
    return mark == null || !effects.outputs(branch).isEmpty() ? null : mark.code();
  }

  private boolean goesTo(MachineBlock block, MachineBlock target) {
    List<MachineInstruction> code = block.instructions();
    return !code.isEmpty()
        && effects.has(code.get(code.size() - 1), InstructionFlag.IS_BRANCH)
        && code.get(code.size() - 1).operands().contains(new MachineOperand.Symbol(target.label()));
  }

  private boolean convertDiamond(
      MachineBlock first, Code firstCode, MachineBlock second, Code secondCode) {
    List<MachineInstruction> body =
        first.instructions().subList(0, first.instructions().size() - 1);
    List<MachineInstruction> one = predicated(body, firstCode, false);
    List<MachineInstruction> other = predicated(second.instructions(), secondCode, true);
    if (one == null || other == null || one.size() + other.size() > predication.limit()) {
      return false;
    }
    replace(first, one);
    replace(second, other);
    first.successors().set(0, second);
    return true;
  }

  /** The block may end in a jump or a return, which gets the condition too. */
  private boolean convertTriangle(MachineBlock block, Code code, MachineBlock next) {
    List<MachineInstruction> converted = predicated(block.instructions(), code, true);
    if (converted == null || converted.size() > predication.limit()) {
      return false;
    }
    replace(block, converted);
    if (!block.successors().contains(next)) {
      block.successors().add(next);
    }
    return true;
  }

  private static void replace(MachineBlock block, List<MachineInstruction> code) {
    block.instructions().clear();
    block.instructions().addAll(code);
  }

  /**
   * Null if some instruction cannot take the condition, or would change it for those that follow.
   *
   * @param isLast whether nothing after these instructions depends on the condition
   */
  private @Nullable List<MachineInstruction> predicated(
      List<MachineInstruction> code, Code condition, boolean isLast) {
    if (code.size() > predication.limit()) {
      return null;
    }
    List<MachineInstruction> converted = new ArrayList<>();
    for (int at = 0; at < code.size(); at++) {
      MachineInstruction each = code.get(at);
      List<MachineInstruction> steps =
          effects.describe(each).isReplacedBeforePrinting()
              ? effects.instructions().steps(each).orElseThrow()
              : List.of(each);
      boolean mayChangeFlags = isLast && at == code.size() - 1 && steps.size() == 1;
      if (Mark.on(each, Mark.class) != null
          || (!mayChangeFlags && (effects.flagsWritten(each) & condition.flags()) != 0)) {
        return null;
      }
      for (MachineInstruction step : steps) {
        int operand = predicateOf(step);
        if (operand < 0
            || (!mayChangeFlags && (effects.flagsWritten(step) & condition.flags()) != 0)) {
          return null;
        }
        converted.add(step.withOperand(operand, new MachineOperand.Immediate(condition.value())));
      }
    }
    return converted;
  }

  /** The index of the predicate operand, if the instruction has one that is free; else -1. */
  private int predicateOf(MachineInstruction instruction) {
    InstructionDescriptor descriptor = effects.describe(instruction);
    if (descriptor.has(InstructionFlag.HAS_DELAY_SLOT)) {
      return -1;
    }
    for (int at = 0; at < descriptor.operands().size(); at++) {
      if (descriptor.operands().get(at).type() instanceof OperandType.Immediate type
          && type.name().equals(predication.operand())
          && instruction.operand(at).equals(new MachineOperand.Immediate(predication.always()))) {
        return at;
      }
    }
    return -1;
  }
}
