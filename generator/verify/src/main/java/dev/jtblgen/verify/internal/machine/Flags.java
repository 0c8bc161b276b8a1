package dev.jtblgen.verify.internal.machine;

import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import dev.jtblgen.model.internal.machine.FlagModel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Which flags a description declares an instruction to read or to change. */
public final class Flags {
  private Flags() {}

  /** The flags in a list of registers, where a status register stands for all of its own. */
  public static Set<String> among(List<String> registers, Target target) {
    Set<String> found = new TreeSet<>();
    Map<String, String> all =
        target.flags().<Map<String, String>>map(FlagModel::flags).orElse(Map.of());
    all.forEach(
        (flag, status) -> {
          if (registers.contains(flag) || registers.contains(status)) {
            found.add(flag);
          }
        });
    return found;
  }

  /** What the compiler takes an instruction to change, by the table in docs/flags.md. */
  static Set<String> changedBy(Instruction instruction, Target target) {
    Set<String> changed = among(instruction.defs(), target);
    FlagModel model = target.flags().orElse(null);
    if (model == null || model.restoring().contains(instruction.name())) {
      return changed;
    }
    for (PseudoStep step : instruction.steps()) {
      changed.addAll(changedBy(target.instruction(step.opcode()), target));
    }
    boolean isComplete =
        !changed.isEmpty()
            || !instruction.steps().isEmpty()
            || model.keeping().contains(instruction.name())
            || instruction.flags().contains("IS_BRANCH");
    return isComplete && !instruction.flags().contains("IS_CALL")
        ? changed
        : model.flags().keySet();
  }
}
