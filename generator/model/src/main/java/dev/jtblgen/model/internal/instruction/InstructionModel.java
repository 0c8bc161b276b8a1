package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The checked instructions, the named fields of their {@code TSFlags}, and the enumerations. */
public record InstructionModel(
    List<Instruction> instructions,
    List<FlagField> flagFields,
    List<OperandEnum> enumerations,
    List<Relocation> relocations,
    Map<Definition, Operand.Range> encodedOperands,
    boolean hasLazyOpcodes) {

  /** A part of a number or an address; {@code value} is Java over {@code Imm}. */
  public record Relocation(
      String name,
      String prefix,
      String suffix,
      String value,
      boolean isRelative,
      int pooledBytes) {}

  /**
   * Bits of {@code TSFlags} that the description fills from {@code field}.
   *
   * @param bits the place of each bit of the field, from its lowest
   * @param enumeration the name of the enum whose values it holds
   */
  public record FlagField(
      String accessor, String field, List<Integer> bits, Optional<String> enumeration) {}
}
