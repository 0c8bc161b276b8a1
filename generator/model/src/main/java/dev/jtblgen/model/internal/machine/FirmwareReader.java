package dev.jtblgen.model.internal.machine;

import static dev.jtblgen.model.internal.machine.MachineReader.TAG;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.JavaCode;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the records of {@code InlineAssembly.td} and {@code RunTime.td}. */
final class FirmwareReader {
  private static final int MOST_BITS = 1 << 10;

  private final Description description;
  private final RecordNames names;
  private final RegisterModel registers;

  private FirmwareReader(Description description, RegisterModel registers) {
    this.description = description;
    this.names = description.names();
    this.registers = registers;
  }

  static FirmwareModel read(Description description, RegisterModel registers) {
    FirmwareReader reader = new FirmwareReader(description, registers);
    SortedMap<String, FirmwareModel.Constraint> constraints =
        reader.byLetters("AssemblyConstraint", "Letters", reader::constraint);
    reader.addOtherNames(constraints);
    return new FirmwareModel(
        constraints,
        reader.byLetters("OperandModifier", "Letter", reader::modifier),
        reader.runTime());
  }

  private <T> SortedMap<String, T> byLetters(
      String className, String field, Function<Definition, T> reader) {
    Map<String, Definition> owners = new HashMap<>();
    SortedMap<String, T> found = new TreeMap<>();
    description.readEach(
        description.libraryRecords(className, field),
        record -> {
          String letters = record.getString(field);
          Definition other = owners.putIfAbsent(letters, record);
          if (other != null) {
            description.reportClash(record, other, "both define '" + letters + "'");
          }
          found.put(letters, reader.apply(record));
          return record;
        });
    return found;
  }

  private FirmwareModel.Constraint constraint(Definition record) {
    if (!record.getString("Letters").matches("[^\\d\\s,|=+&*{}~!^][^\\s,|{}]*")) {
      throw Description.error(
          record, "Letters", TAG, "write a constraint as its letters alone, such as \"d\"");
    }
    if (record.isSubclassOf("RegisterConstraint")) {
      if (record.getDefs("Classes").isEmpty()) {
        throw Description.error(record, "Classes", TAG, "add a register class to this list");
      }
      return new FirmwareModel.InClass(
          record.getDefs("Classes").stream()
              .map(it -> allocatable(record, "Classes", it))
              .toList());
    }
    if (record.isSubclassOf("RegisterName")) {
      return new FirmwareModel.Fixed(names.of(record.getDefs("Registers")));
    }
    if (record.isSubclassOf("ConstantConstraint")) {
      return new FirmwareModel.Immediate(JavaCode.required(record, "Test"));
    }
    if (record.isSubclassOf("OperandConstraint")) {
      return new FirmwareModel.LikeOperand(usedOperand(record));
    }
    if (!record.isSubclassOf("MemoryConstraint")) {
      throw Description.error(
          record,
          "Letters",
          TAG,
          "use RegisterConstraint, RegisterName, ConstantConstraint or MemoryConstraint");
    }
    if (!record.getString("Spelling").contains("$base")) {
      throw Description.error(
          record, "Spelling", TAG, "add $base, for the register that holds the address");
    }
    return new FirmwareModel.Memory(
        record.getString("Spelling"),
        record.findDef("Base").map(it -> allocatable(record, "Base", it)),
        nameIndex(record));
  }

  private String usedOperand(Definition record) {
    Definition type = record.getDef("Type");
    boolean isUsed =
        description.libraryRecords("Instruction", "InOperandList").stream()
            .flatMap(each -> each.findDag("InOperandList").stream())
            .flatMap(list -> list.arguments().stream())
            .anyMatch(it -> it.value() instanceof Value.Def def && def.definition().equals(type));
    if (!isUsed
        || !(type.isSubclassOf("RangedImmediate") || type.isSubclassOf("EncodedImmediate"))) {
      throw Description.error(
          record,
          "Type",
          TAG,
          "name a ranged or encoded immediate that some instruction has, or use a RangeConstraint");
    }
    return names.of(type);
  }

  private String allocatable(Definition record, String field, Definition registerClass) {
    String name = names.of(registerClass);
    if (registers.classes().stream()
        .noneMatch(it -> it.name().equals(name) && it.isAllocatable())) {
      throw Description.error(
          record,
          field,
          TAG,
          "'%s' is not allocatable; name fixed registers with a RegisterName"
              .formatted(registerClass.name()));
    }
    return name;
  }

  private Optional<String> nameIndex(Definition record) {
    return record
        .findDef("Names")
        .map(names::of)
        .filter(name -> registers.nameIndices().stream().anyMatch(it -> it.name().equals(name)));
  }

  /** The table of registers has only those {@code AltNames} that belong to a set of names. */
  private void addOtherNames(SortedMap<String, FirmwareModel.Constraint> constraints) {
    for (RegisterModel.Register each : registers.registers()) {
      for (String name :
          each.alternativeNames().isEmpty() ? each.otherNames() : List.<String>of()) {
        if (!name.equalsIgnoreCase(each.name()) && !name.equalsIgnoreCase(each.assemblyName())) {
          constraints.putIfAbsent("{" + name + "}", new FirmwareModel.Fixed(List.of(each.name())));
        }
      }
    }
  }

  private FirmwareModel.Modifier modifier(Definition record) {
    if (!record.getString("Letter").matches("[A-Za-z]?")) {
      throw Description.error(record, "Letter", TAG, "a modifier is one letter, or none");
    }
    return new FirmwareModel.Modifier(
        Stream.of("Register", "Constant", "Zero", "Memory").map(record::getString).toList(),
        nameIndex(record),
        JavaCode.required(record, "Value"),
        bits(record, "FirstBit"),
        bits(record, "Width"));
  }

  private static int bits(Definition record, String field) {
    long bits = record.getInt(field);
    if (bits < 0 || bits > MOST_BITS || bits % Byte.SIZE != 0) {
      throw Description.error(
          record,
          field,
          TAG,
          "this counts bits, and must be a multiple of 8 from 0 to " + MOST_BITS);
    }
    return (int) bits;
  }

  private Optional<FirmwareModel.RunTime> runTime() {

    return description
        .onlyLibraryRecord("RunTime", "ListsRunBackward")
        .map(
            record ->
                new FirmwareModel.RunTime(
                    section(record, "Constructors"),
                    section(record, "Destructors"),
                    record.getBit("ListsRunBackward"),
                    record.getBit("LinkerSortsPriorities"),
                    bits(record, "WidestAtomicAccess"),
                    record.getBit("UsesSyncRoutines")));
  }

  private static String section(Definition record, String field) {
    if (!record.getString(field).matches("[\\w.$]+")) {
      throw Description.error(record, field, TAG, "give the name of a section, such as .ctors");
    }
    return record.getString(field);
  }
}
