package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads the records of {@code jtblgen/Objects.td}. */
final class ObjectsReader {
  static final String TAG = "objects";

  private static final long LARGEST_WORD = 0xFFFFFFFFL;
  private static final long LARGEST_OFFSET = 1 << 20;

  private final Description description;
  private final boolean is64Bit;

  private ObjectsReader(Description description, boolean is64Bit) {
    this.description = description;
    this.is64Bit = is64Bit;
  }

  static ObjectsModel read(
      Description description,
      RegisterModel registers,
      Requirements requirements,
      RelocationReader relocations) {
    Optional<Definition> owner = description.records().derivedFrom("Machine").stream().findFirst();
    ObjectsReader reader = new ObjectsReader(description, is64Bit(owner, registers));
    Optional<Definition> stated =
        description.atMostOne(reader.all("ElfMachine", "SpareTypes"), "ElfMachine");
    Optional<ObjectsModel.Machine> machine =
        description.readEach(stated.stream().toList(), reader::machine).stream().findFirst();
    List<ObjectsModel.Flags> flags =
        description.readEach(
            reader.all("ElfFlags", "Predicates"),
            it ->
                new ObjectsModel.Flags(inRange(it, "Flags", 0, LARGEST_WORD), requirements.of(it)));
    return new ObjectsModel(
        owner
            .flatMap(it -> it.findString("Architecture"))
            .filter(it -> !it.isEmpty())
            .orElse(description.targetName().toLowerCase(Locale.ROOT)),
        reader.is64Bit,
        machine,
        flags,
        reader.types(stated.isPresent(), machine, relocations));
  }

  /** Addresses are as wide as the stack pointer, or else as the widest integer register. */
  private static boolean is64Bit(Optional<Definition> machine, RegisterModel registers) {
    Optional<String> pointer =
        machine.flatMap(it -> it.findDef("StackPointer")).map(Definition::name);
    return registers.classes().stream()
        .filter(it -> pointer.isEmpty() || it.members().contains(pointer.get()))
        .anyMatch(it -> it.types().contains("i64"));
  }

  /** A description of release 1.0.0 may have a class of its own with the name. */
  private List<Definition> all(String className, String field) {
    return description.records().findClass("_RelocationType").isEmpty()
        ? List.of()
        : description.records().derivedFrom(className).stream()
            .filter(it -> it.hasField(field))
            .toList();
  }

  static long inRange(Definition record, String field, long least, long most) {
    long value = record.getInt(field);
    if (value < least || value > most) {
      throw Description.error(
          record,
          field,
          TAG,
          "%s must be from %s to %s, not %s".formatted(field, least, most, value));
    }
    return value;
  }

  private long largestType() {
    return is64Bit ? Integer.MAX_VALUE : 0xFF;
  }

  private ObjectsModel.Machine machine(Definition record) {
    List<Long> spare = record.getInts("SpareTypes");
    if (!spare.isEmpty()
        && (spare.size() != 2
            || spare.get(0) < 1
            || spare.get(0) > spare.get(1)
            || spare.get(1) > largestType())) {
      throw Description.error(
          record,
          "SpareTypes",
          TAG,
          "SpareTypes must be a first and a last number, from 1 to " + largestType());
    }
    String section = record.getString("AttributeSection");
    String vendor = record.getString("AttributeVendor");
    if (section.isEmpty() != vendor.isEmpty()) {
      throw Description.error(
          record,
          section.isEmpty() ? "AttributeVendor" : "AttributeSection",
          TAG,
          "set both AttributeSection and AttributeVendor, or neither");
    }
    return new ObjectsModel.Machine(
        inRange(record, "Number", 1, 0xFFFF),
        inRange(record, "AgreedFlags", 0, LARGEST_WORD),
        record.getBit("HasAddends"),
        spare,
        inRange(record, "ThreadPointerOffset", -LARGEST_OFFSET, LARGEST_OFFSET),
        inRange(record, "ThreadControlBlock", 0, LARGEST_OFFSET),
        record.getString("CodeSymbol"),
        section,
        vendor);
  }

  private List<ObjectsModel.Type> types(
      boolean hasMachine, Optional<ObjectsModel.Machine> machine, RelocationReader relocations) {
    List<Long> spare = machine.map(ObjectsModel.Machine::spareTypes).orElse(List.of());
    Map<Long, Definition> taken = new HashMap<>();
    List<ObjectsModel.Type> types =
        description.readEach(
            all("_RelocationType", "Number"),
            record -> {
              long number = inRange(record, "Number", 0, largestType());
              if (!hasMachine) {
                throw Description.error(
                    record, "Number", TAG, "a relocation's number needs an ElfMachine record");
              } else if (!spare.isEmpty() && number >= spare.get(0) && number <= spare.get(1)) {
                throw Description.error(
                    record, "Number", TAG, number + " is among the SpareTypes of the ElfMachine");
              }
              Definition other = taken.putIfAbsent(number, record);
              if (other != null) {
                description.reportClash(record, other, "both have the number " + number);
              }
              String name = record.isAnonymous() ? "the relocation type " + number : record.name();
              return new ObjectsModel.Type(number, name, relocations.placeOf(record));
            });
    return types.stream().sorted(Comparator.comparingLong(ObjectsModel.Type::number)).toList();
  }
}
