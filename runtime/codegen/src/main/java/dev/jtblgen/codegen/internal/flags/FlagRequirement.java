package dev.jtblgen.codegen.internal.flags;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.machine.FlagTable.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an instruction that reads the flags requires: that a condition code answers a {@link
 * FlagQuery}, whichever registers hold the compared values. Paths that meet may satisfy one
 * requirement by different comparisons.
 *
 * @param question with {@link #LEFT} and {@link #RIGHT} in place of registers
 */
record FlagRequirement(Code code, FlagQuery question) {
  private static final MachineOperand LEFT = new MachineOperand.Symbol("left");
  private static final MachineOperand RIGHT = new MachineOperand.Symbol("right");

  static FlagRequirement of(Code code, FlagQuery asked) {
    return new FlagRequirement(
        code,
        new FlagQuery(
            asked.relation(),
            asked.type(),
            isNumber(asked.left()) ? asked.left() : LEFT,
            isNumber(asked.right()) ? asked.right() : RIGHT));
  }

  /** The registers that a question is about. */
  static List<MachineOperand> registersOf(FlagQuery asked) {
    return Stream.of(asked.left(), asked.right()).filter(each -> !isNumber(each)).toList();
  }

  /**
   * For each way in which a state satisfies this demand, the operands of the state that stand for
   * the question's registers, in their order: 0 for the left and 1 for the right.
   */
  List<List<Integer>> satisfiedBy(FlagState state) {
    List<List<Integer>> ways = new ArrayList<>();
    for (FlagQuery form : question.forms()) {
      if (state.answersBy(code, form)
          && fits(form.left(), state.left())
          && fits(form.right(), state.right())) {
        ways.add(registersOf(question).stream().map(it -> it.equals(form.left()) ? 0 : 1).toList());
      }
    }
    return ways;
  }

  private static boolean fits(MachineOperand wanted, MachineOperand operand) {
    return isNumber(wanted) ? wanted.equals(operand) : !isNumber(operand);
  }

  private static boolean isNumber(MachineOperand operand) {
    return operand instanceof MachineOperand.Immediate
        || operand instanceof MachineOperand.FloatImmediate;
  }
}
