package dev.jtblgen.model.internal.machine;

import dev.jtblgen.model.internal.instruction.PseudoStep;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * The checked records of {@code jtblgen/Flags.td}, each kind in name order.
 *
 * @param flags the status register of each flag
 * @param opposites for a condition code, one that holds exactly when it does not
 * @param twins the flag-setting twin of each instruction that has one
 */
public record FlagModel(
    SortedMap<String, String> flags,
    List<Code> codes,
    SortedMap<String, String> opposites,
    List<Comparison> comparisons,
    List<String> keeping,
    List<String> restoring,
    List<Setting> settings,
    SortedMap<String, String> twins,
    Optional<Predication> predication) {

  public record Code(String name, long value, List<String> flags) {}

  /** {@code meanings} has the condition code for each relation. */
  public record Comparison(
      String name, SortedMap<String, String> meanings, Optional<String> first) {}

  public record Setting(
      String opcode,
      String comparison,
      String type,
      PseudoStep.Source left,
      PseudoStep.Source right) {}

  public record Predication(String operand, long always, int limit) {}
}
