package dev.jtblgen.model.internal.assembly;

import static dev.jtblgen.model.internal.assembly.ObjectsReader.inRange;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.assembly.ObjectsModel.Action;
import dev.jtblgen.model.internal.assembly.ObjectsModel.Base;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads what one relocation type fills, and checks that the instruction has such a field. */
final class RelocationReader {
  private static final Map<String, Base> BASES =
      Map.of(
          "SymbolAddress", Base.ADDRESS,
          "ThreadPointerOffset", Base.THREAD_POINTER_OFFSET,
          "ThreadBlockOffset", Base.THREAD_BLOCK_OFFSET,
          "GOTEntry", Base.GOT_ENTRY,
          "GOTThreadEntry", Base.GOT_THREAD_ENTRY,
          "PairedDistance", Base.PAIRED_DISTANCE);

  private static final Map<String, Action> ACTIONS =
      Map.of(
          "ReplacesDatum", Action.REPLACE,
          "AddsToDatum", Action.ADD,
          "SubtractsFromDatum", Action.SUBTRACT);

  private final Description description;
  private final Map<String, Instruction> instructions = new HashMap<>();
  private final Map<String, Encoding> encodings;

  /** Takes the instructions that the assembler's table has. */
  RelocationReader(
      Description description, List<AssemblyModel.Entry> entries, Map<String, Encoding> encodings) {
    this.description = description;
    this.encodings = encodings;
    entries.forEach(each -> instructions.put(each.instruction().name(), each.instruction()));
  }

  ObjectsModel.Place placeOf(Definition record) {
    if (record.isSubclassOf("OperandRelocation")) {
      return field(record);
    } else if (record.isSubclassOf("PaddingRelocation")) {
      return new ObjectsModel.Padding(inRange(record, "NopBytes", 1, 64));
    } else if (!record.hasField("Action")) {
      return new ObjectsModel.Marker();
    }
    boolean isFixed = record.isSubclassOf("DataRelocation");
    return new ObjectsModel.Datum(
        isFixed ? inRange(record, "Width", 1, Long.SIZE) : 0,
        choice(record, "Action", ACTIONS),
        sum(record, isFixed ? record.getDefs("Parts") : List.of(), isFixed ? "Parts" : "Base"));
  }

  private static <T> T choice(Definition record, String field, Map<String, T> choices) {
    T choice = choices.get(record.getDef(field).name());
    if (choice == null) {
      throw error(record, field, field + " must be one of those in jtblgen/Objects.td");
    }
    return choice;
  }

  private ObjectsModel.Sum sum(Definition record, List<Definition> parts, String field) {
    for (int index = 0; index < parts.size(); index++) {
      Definition part = parts.get(index);
      if (part.isSubclassOf("PoolEntry")) {
        throw error(record, field, "'" + part.name() + "' is a PoolEntry, which no linker makes");
      } else if (index > 0 && part.getBit("IsRelative")) {
        throw error(record, field, "'" + part.name() + "' is relative, so it must be innermost");
      }
    }
    Base base = choice(record, "Base", BASES);
    if (base == Base.PAIRED_DISTANCE && (parts.isEmpty() || !parts.get(0).getBit("IsRelative"))) {
      throw error(record, "Base", "a PairedDistance needs a relative part");
    }
    boolean usesAddend = record.getBit("UsesAddend");
    return new ObjectsModel.Sum(
        base,
        parts.stream().map(description.names()::of).toList(),
        record.getBit("IsRelative"),
        record.getBit("IsChecked"),
        inRange(record, "WholeBits", 0, Long.SIZE - 1),
        usesAddend,
        // Without a part, assembly has no way to ask for another base.
        record.getBit("IsWritten") && usesAddend && (base == Base.ADDRESS || !parts.isEmpty()));
  }

  private ObjectsModel.Field field(Definition record) {
    Value.Dag use = record.getDag("Use");
    Instruction instruction =
        use.operatorDef()
            .map(it -> instructions.get(description.names().of(it)))
            .orElseThrow(
                () -> error(record, "Use", use.operator() + " is no instruction of the assembler"));
    if (use.arguments().isEmpty()) {
      throw error(record, "Use", "name an operand, as in (LUI (hi $imm))");
    }
    List<Definition> parts = new ArrayList<>();
    OperandList.Group operand =
        operand(record, instruction, innermost(record, use.arguments().get(0), parts));
    if (!isStored(instruction, operand.first())) {
      throw error(
          record,
          "Use",
          "$%s of '%s' is not a number that has bits in the instruction"
              .formatted(operand.name(), instruction.name()));
    }
    SortedMap<String, Long> conditions = new TreeMap<>();
    for (Value.Argument each : use.arguments().subList(1, use.arguments().size())) {
      if (!instruction.steps().isEmpty()) {
        throw error(record, "Use", "'" + instruction.name() + "' has Steps, so give one operand");
      }
      conditions.put(
          operand(record, instruction, each.name().orElse(null)).name(), valueOf(record, each));
    }
    return new ObjectsModel.Field(
        instruction.name(), operand.name(), conditions, sum(record, parts, "Use"));
  }

  /** The name inside an argument's parts, which are added from the innermost on. */
  private static @Nullable String innermost(
      Definition record, Value.Argument argument, List<Definition> parts) {
    if (!(argument.value() instanceof Value.Dag dag)) {
      return argument.name().orElse(null);
    }
    Definition part =
        dag.operatorDef()
            .filter(it -> it.isSubclassOf("Relocation") && dag.arguments().size() == 1)
            .orElseThrow(() -> error(record, "Use", dag + " is not a Relocation of one $name"));
    String name = innermost(record, dag.arguments().get(0), parts);
    parts.add(part);
    return name;
  }

  private static OperandList.Group operand(
      Definition record, Instruction instruction, @Nullable String name) {
    if (name == null) {
      throw error(record, "Use", "each argument needs the $name of an operand");
    }
    return instruction
        .operands()
        .find(name)
        .orElseThrow(
            () -> error(record, "Use", "'" + instruction.name() + "' has no operand $" + name));
  }

  private static long valueOf(Definition record, Value.Argument argument) {
    if (argument.value() instanceof Value.Int number) {
      return number.value();
    } else if (argument.value() instanceof Value.Def def
        && def.definition().isSubclassOf("EnumCase")) {
      return def.definition().getInt("Value");
    }
    throw error(record, "Use", argument + " is neither a number nor an EnumCase");
  }

  /** Whether a flat operand is a number that has a field, in the instruction or in its steps. */
  private boolean isStored(Instruction instruction, int operand) {
    Encoding encoding = encodings.get(instruction.name());
    if (encoding != null) {
      return encoding.fields().values().stream()
          .map(Encoding.Field::group)
          .anyMatch(
              it ->
                  it.first() == operand
                      && it.type().isSubclassOf("Operand")
                      && it.type().getString("EncoderMethod").isEmpty());
    }
    for (PseudoStep step : instruction.steps()) {
      for (int index = 0; index < step.sources().size(); index++) {
        if (isOf(step.sources().get(index), operand)
            && instructions.containsKey(step.opcode())
            && isStored(requireNonNull(instructions.get(step.opcode())), index)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isOf(PseudoStep.Source source, int operand) {
    if (source instanceof PseudoStep.Applied part) {
      return isOf(part.whole(), operand);
    } else if (source instanceof PseudoStep.Sum sum) {
      return isOf(sum.whole(), operand);
    }
    return source.equals(new PseudoStep.Copied(operand));
  }

  private static DiagnosticException error(Definition record, String field, String message) {
    return Description.error(record, field, ObjectsReader.TAG, message);
  }
}
