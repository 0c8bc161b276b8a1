package dev.jtblgen.model.internal.machine;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.JavaCode;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The register classes and the unaligned accesses that depend on the subtarget. */
public record SubtargetHardware(List<OptionalClass> classes, List<Unaligned> unaligned) {
  private static final String TAG = "unaligned-access";

  /** A register class that exists only where each of some Java conditions holds. */
  public record OptionalClass(String name, List<String> conditions) {}

  /** Types in memory that need only this alignment, where each of some Java conditions holds. */
  public record Unaligned(List<String> types, long alignment, List<String> conditions) {}

  static SubtargetHardware read(
      Description description, RegisterModel registers, Optional<MachineModel> machine) {
    List<OptionalClass> classes = new ArrayList<>();
    for (RegisterModel.RegisterClass each : registers.classes()) {
      if (!conditionsOf(each.record()).isEmpty()) {
        classes.add(new OptionalClass(each.name(), conditionsOf(each.record())));
      }
    }
    machine.ifPresent(it -> requirePointers(it.pointerType(), registers));
    List<Definition> records =
        description.records().derivedFrom("UnalignedAccess").stream()
            .filter(each -> each.hasField("LeastAlignment"))
            .toList();
    return new SubtargetHardware(
        List.copyOf(classes),
        description.readEach(records, SubtargetHardware::unaligned).stream()
            .sorted(Comparator.comparing(it -> it.types() + " " + it.conditions()))
            .toList());
  }

  private static List<String> conditionsOf(Definition record) {
    return record.findDefs("Predicates").orElse(List.of()).stream()
        .map(predicate -> JavaCode.of(predicate, "CondString").strip())
        .filter(condition -> !condition.isEmpty())
        .toList();
  }

  private static void requirePointers(String pointer, RegisterModel registers) {
    List<Definition> holders =
        registers.classes().stream()
            .filter(each -> each.isAllocatable() && each.types().contains(pointer))
            .map(RegisterModel.RegisterClass::record)
            .toList();
    if (!holders.isEmpty() && holders.stream().noneMatch(it -> conditionsOf(it).isEmpty())) {
      throw Description.error(
          holders.get(0),
          "Predicates",
          MachineReader.TAG,
          "every subtarget needs registers for pointers: add a class of %s that has no Predicates"
              .formatted(pointer));
    }
  }

  private static Unaligned unaligned(Definition record) {
    long alignment = record.getInt("LeastAlignment");
    if (alignment <= 0 || Long.bitCount(alignment) != 1) {
      throw Description.error(
          record, "LeastAlignment", TAG, alignment + " bytes is not a power of two");
    }
    List<Definition> types = record.getDefs("MemoryTypes");
    if (types.isEmpty()) {
      throw Description.error(
          record, "MemoryTypes", TAG, "list the types that need less alignment, as in [i16, i32]");
    }
    for (Definition type : types) {
      long bits = type.getInt("Size");
      if (!type.name().matches("(i|f|bf)\\d+") || bits < Byte.SIZE || Long.bitCount(bits) != 1) {
        throw Description.error(
            record,
            "MemoryTypes",
            TAG,
            type.name() + " is not a number of 1, 2, 4, 8 or 16 bytes; list a type such as i32");
      }
    }
    return new Unaligned(
        types.stream().map(Definition::name).toList(), alignment, conditionsOf(record));
  }
}
