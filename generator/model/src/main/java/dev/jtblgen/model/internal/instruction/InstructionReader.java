package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.RecordNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads and checks the instructions. */
public final class InstructionReader {
  private static final List<String> FLAG_FIELDS =
      List.of(
          ("canFoldAsLoad hasDelaySlot isAdd isAsCheapAsAMove isBarrier isBitcast isBranch isCall isCodeGenOnly"
                  + " isCommutable isCompare isConvergent isIndirectBranch isMoveImm isMoveReg"
                  + " isNotDuplicable isPredicable isPseudo isReMaterializable isReturn isSelect"
                  + " isMeta isTerminator isTrap mayRaiseFPException")
              .split(" "));

  private static final Pattern WORD_START =
      Pattern.compile("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

  private final Description description;

  /** The records that stand in for standard pseudo-instructions, by the one that each replaces. */
  private final Map<Definition, Definition> replacements = new HashMap<>();

  private final Map<Definition, OperandEnum> enumerations;
  private final Effects effects;
  private final ControlFlags controlFlags;

  private InstructionReader(Description description) {
    this.description = description;
    this.effects = new Effects(description.records());
    this.controlFlags = new ControlFlags(description.records());
    description
        .records()
        .derivedFrom("TargetSpecializedStandardPseudoInstruction")
        .forEach(each -> replacements.put(each.getDef("Instruction"), each));
    this.enumerations = OperandEnum.readAll(description);
  }

  public static InstructionModel read(Description description) {
    InstructionReader reader = new InstructionReader(description);
    List<Definition> records =
        new ArrayList<>(description.sorted("Instruction", Comparator.naturalOrder()));
    records.removeAll(new HashSet<>(reader.replacements.values()));
    List<OperandEnum> enumerations = List.copyOf(reader.enumerations.values());
    List<Instruction> instructions = description.readEach(records, reader::instruction);
    boolean isOurs = description.hasJavaCode();
    return new InstructionModel(
        isOurs ? StepsReader.read(description, instructions) : instructions,
        new FlagFields(description, enumerations).read(records),
        enumerations,
        isOurs
            ? description.readEach(
                description.sorted("Relocation", Comparator.naturalOrder()), reader::relocation)
            : List.of());
  }

  private InstructionModel.Relocation relocation(Definition record) {
    return new InstructionModel.Relocation(
        description.names().of(record),
        record.getString("Prefix"),
        record.getString("Suffix"),
        record.getString("Value"),
        record.getBit("IsRelative"));
  }

  private Instruction instruction(Definition record) {
    RecordNames names = description.names();
    OperandList operands =
        new OperandReader(names, enumerations, replacements.getOrDefault(record, record)).read();
    long size = record.getInt("Size");
    if (size == 0 && description.hasJavaCode() && Instruction.isEncoded(record)) {
      size = (record.getBits("Inst").width() + Byte.SIZE - 1L) / Byte.SIZE;
    }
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
        record.getInt("TSFlags"),
        List.of());
  }

  private List<String> flags(Definition record, OperandList operands) {
    List<String> fields = new ArrayList<>();
    for (String field : FLAG_FIELDS) {
      if (record.findBit(field).orElse(false)
          || controlFlags.implies(record, field)
          || (field.equals("isBitcast") && Effects.isBitcast(record))) {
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
        .map(field -> WORD_START.matcher(field).replaceAll("_").toUpperCase(Locale.ROOT))
        .sorted()
        .toList();
  }
}
