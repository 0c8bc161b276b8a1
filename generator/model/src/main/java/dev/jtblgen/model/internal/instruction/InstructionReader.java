package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.JavaCode;
import dev.jtblgen.model.internal.common.RecordNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads and checks the instructions. */
public final class InstructionReader {
  /** The field for each constant of {@code InstructionFlag}, in name order. */
  private static final Map<String, String> FLAGS =
      constantsFor(
          "canFoldAsLoad hasDelaySlot hasExtraDefRegAllocReq hasExtraSrcRegAllocReq hasOptionalDef"
              + " hasPostISelHook hasSideEffects isAdd isAsCheapAsAMove isAuthenticated isBarrier"
              + " isBitcast isBranch isCall isCodeGenOnly isCommutable isCompare isConvergent"
              + " isConvertibleToThreeAddress isEHScopeReturn isExtractSubreg isIndirectBranch"
              + " isInsertSubreg isMeta isMoveImm isMoveReg isNotDuplicable isPreISelOpcode"
              + " isPredicable isPseudo isReMaterializable isRegSequence isReturn isSelect"
              + " isTerminator isTrap isVariadic mayLoad mayRaiseFPException mayStore"
              + " usesCustomInserter variadicOpsAreDefs");

  private final Description description;

  /** The records that stand in for standard pseudo-instructions, by the one that each replaces. */
  private final Map<Definition, Definition> replacements = new HashMap<>();

  private final Map<Definition, OperandEnum> enumerations;
  private final Map<Definition, Operand.Range> encoded;
  private final Effects effects;
  private final ControlFlags controlFlags;

  private InstructionReader(Description description) {
    this.description = description;
    this.effects = new Effects(description.records(), description.library().followsTblgen());
    this.controlFlags = new ControlFlags(description.records());
    description
        .records()
        .derivedFrom("TargetSpecializedStandardPseudoInstruction")
        .forEach(each -> replacements.put(each.getDef("Instruction"), each));
    this.enumerations = OperandEnum.readAll(description);
    this.encoded = EncodedOperandReader.readAll(description);
  }

  public static InstructionModel read(Description description) {
    InstructionReader reader = new InstructionReader(description);
    List<Definition> records =
        new ArrayList<>(description.sorted("Instruction", Comparator.naturalOrder()));
    records.removeAll(new HashSet<>(reader.replacements.values()));
    List<OperandEnum> enumerations = List.copyOf(reader.enumerations.values());
    List<Instruction> instructions = description.readEach(records, reader::instruction);
    boolean hasExtensions = description.library().hasExtensions();
    return new InstructionModel(
        hasExtensions ? StepsReader.read(description, instructions) : instructions,
        new FlagFields(description, enumerations).read(records),
        enumerations,
        hasExtensions
            ? description.readEach(
                description.sorted("Relocation", Comparator.naturalOrder()), reader::relocation)
            : List.of(),
        reader.encoded,
        description.records().derivedFrom("Target").stream()
            .flatMap(target -> target.findDef("InstructionSet").stream())
            .anyMatch(set -> set.hasField("hasLazyOpcodes") && set.getBit("hasLazyOpcodes")));
  }

  /** The field of {@code Instruction} that one of {@link Instruction#flags} comes from. */
  public static String fieldOf(String flag) {
    return Objects.requireNonNull(FLAGS.get(flag));
  }

  private InstructionModel.Relocation relocation(Definition record) {
    return new InstructionModel.Relocation(
        description.names().of(record),
        record.getString("Prefix"),
        record.getString("Suffix"),
        JavaCode.required(record, "Value"),
        record.getBit("IsRelative"),
        record.isSubclassOf("PoolEntry") ? pooledBytes(record) : 0);
  }

  private int pooledBytes(Definition entry) {
    long bytes = entry.getInt("Bytes");
    if (Long.bitCount(bytes) != 1 || bytes < 1 || bytes > Long.BYTES) {
      throw Description.error(
          entry, "Bytes", "pool", "an entry has 1, 2, 4 or 8 bytes, not " + bytes);
    }
    String prefix = entry.getString("Prefix");
    for (Definition other : description.records().derivedFrom("PoolEntry")) {
      if (!prefix.isEmpty()
          && other.getString("Prefix").equals(prefix)
          && other.getInt("Bytes") < bytes) {
        throw Description.error(
            entry,
            "Prefix",
            "pool",
            "'%s' has the prefix \"%s\" too, so assembly could not tell the sizes apart; give one another prefix, or none"
                .formatted(other.name(), prefix));
      }
    }
    return (int) bytes;
  }

  private Instruction instruction(Definition record) {
    RecordNames names = description.names();
    OperandList operands =
        new OperandReader(names, enumerations, encoded, replacements.getOrDefault(record, record))
            .read();
    long size = record.getInt("Size");
    if (size == 0 && description.library().hasExtensions() && Instruction.isEncoded(record)) {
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

  private static Map<String, String> constantsFor(String fields) {
    Pattern wordStart = Pattern.compile("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");
    SortedMap<String, String> byConstant = new TreeMap<>();
    for (String field : fields.split(" ", -1)) {
      byConstant.put(wordStart.matcher(field).replaceAll("_").toUpperCase(Locale.ROOT), field);
    }
    return Collections.unmodifiableSortedMap(byConstant);
  }

  private List<String> flags(Definition record, OperandList operands) {
    Set<Effects.Effect> inferred = effects.ofInstruction(record);
    List<String> flags = new ArrayList<>();
    FLAGS.forEach(
        (constant, field) -> {
          if (holds(field, record, operands, inferred)) {
            flags.add(constant);
          }
        });
    return List.copyOf(flags);
  }

  private boolean holds(
      String field, Definition record, OperandList operands, Set<Effects.Effect> inferred) {
    return switch (field) {
      case "mayLoad" -> record.findBit(field).orElse(inferred.contains(Effects.Effect.LOAD));
      case "mayStore" -> record.findBit(field).orElse(inferred.contains(Effects.Effect.STORE));
      case "hasSideEffects" ->
          record.findBit(field).orElse(inferred.contains(Effects.Effect.SIDE_EFFECT));
      case "isVariadic" -> operands.isVariadic();
      case "hasOptionalDef" -> has(operands, "OptionalDefOperand");
      case "isPredicable" ->
          (record.getBit(field) || has(operands, "PredicateOp"))
              && !record.findBit("isUnpredicable").orElse(false);
      case "isBitcast" -> record.getBit(field) || Effects.isBitcast(record);
      default -> record.findBit(field).orElse(false) || controlFlags.implies(record, field);
    };
  }

  private static boolean has(OperandList operands, String className) {
    for (OperandList.Group group : operands.groups()) {
      if (!group.isPart() && group.type().isSubclassOf(className)) {
        return true;
      }
    }
    return false;
  }
}
