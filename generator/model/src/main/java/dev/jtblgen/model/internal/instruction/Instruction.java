package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import java.util.List;

/**
 * A checked instruction.
 *
 * @param flags the names of its {@code InstructionFlag} constants
 */
public record Instruction(
    String name,
    Definition record,
    String assembly,
    OperandList operands,
    List<String> uses,
    List<String> defs,
    List<String> flags,
    int size,
    long targetFlags,
    List<PseudoStep> steps) {

  /** Whether the instruction has bits of its own. */
  public static boolean isEncoded(Definition record) {
    return !record.getBit("isPseudo")
        && !record.isSubclassOf("Steps")
        && record.findValue("Inst").orElse(null) instanceof Value.Bits bits
        && bits.bits().stream().anyMatch(bit -> !(bit instanceof Value.Unset));
  }

  Instruction withSteps(List<PseudoStep> all, int bytes) {
    return new Instruction(
        name, record, assembly, operands, uses, defs, flags, bytes, targetFlags, all);
  }
}
