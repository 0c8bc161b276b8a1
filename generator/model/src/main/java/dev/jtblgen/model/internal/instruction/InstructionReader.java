package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.RecordNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads and checks the instructions. */
public final class InstructionReader {
  private static final List<String> FLAG_FIELDS =
      List.of(
          ("hasDelaySlot isAsCheapAsAMove isBarrier isBitcast isBranch isCall isCodeGenOnly"
                  + " isCommutable isCompare isConvergent isIndirectBranch isMoveImm isMoveReg"
                  + " isNotDuplicable isPredicable isPseudo isReMaterializable isReturn isSelect"
                  + " isTerminator isTrap")
              .split(" "));

  private final Description description;
  private final Map<Definition, OperandEnum> enumerations;
  private final Effects effects = new Effects();

  private InstructionReader(Description description) {
    this.description = description;
    this.enumerations = OperandEnum.readAll(description);
  }

  public static InstructionModel read(Description description) {
    List<Definition> records = description.sorted("Instruction", Comparator.naturalOrder());
    InstructionReader reader = new InstructionReader(description);
    List<OperandEnum> enumerations = List.copyOf(reader.enumerations.values());
    return new InstructionModel(
        description.readEach(records, reader::instruction),
        new FlagFields(description, enumerations).read(records),
        enumerations);
  }

  private Instruction instruction(Definition record) {
    RecordNames names = description.names();
    OperandList operands = new OperandReader(names, enumerations, record).read();
    long size = record.getInt("Size");
    if (size != (int) size) {
      throw Description.error(record, "Size", "instruction-size", size + " bytes is too large");
    }
    return new Instruction(
        names.of(record),
        record,
        record.getString("AsmString"),
        operands,
        names.of(record.getDefs("Uses")),
        names.of(record.getDefs("Defs")),
        flags(record, operands),
        (int) size,
        record.getInt("TSFlags"));
  }

  private List<String> flags(Definition record, OperandList operands) {
    List<String> fields = new ArrayList<>();
    for (String field : FLAG_FIELDS) {
      if (record.findBit(field).orElse(false)) {
        fields.add(field);
      }
    }
    Set<Effects.Effect> inferred = effects.ofInstruction(record);
    for (Effects.Effect effect : Effects.Effect.values()) {
      if (record.findBit(effect.field()).orElse(inferred.contains(effect))) {
        fields.add(effect.field());
      }
    }
    if (operands.isVariadic()) {
      fields.add("isVariadic");
    }
    return fields.stream()
        .map(field -> field.replaceAll("(?=[A-Z])", "_").toUpperCase(Locale.ROOT))
        .sorted()
        .toList();
  }
}
