package dev.jtblgen.model.internal.machine;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The checked records of {@code MemorySpaces.td}.
 *
 * @param codePointers the relocation that makes a pointer of a function's address
 */
public record Memories(List<Space> spaces, Optional<String> codePointers) {
  private static final String TAG = "memory-space";

  public record Space(
      long number, String name, String section, String pointerType, boolean isWritable) {}

  static Memories read(
      Description description, Definition machine, RegisterModel registers, String pointerType) {
    Set<Long> taken = new HashSet<>(machine.getInts("AddressSpaces"));
    taken.add(0L);
    List<Space> spaces = new ArrayList<>();
    for (Definition record : all(description, "MemorySpace", "PointerType")) {
      long number = record.getInt("Number");
      if (number < 0 || number >= 1 << 24 || !taken.add(number)) {
        throw Description.error(
            record,
            "Number",
            TAG,
            "a MemorySpace needs a number from 1 to 16777215 that no other has, and that the Machine's AddressSpaces does not list");
      }
      if (record.getString("Section").isEmpty()) {
        throw Description.error(
            record, "Section", TAG, "name the section for the variables of this memory");
      }
      if (!hasAccess(description, "LoadFrom", record)) {
        throw new DiagnosticException(
            record.error(
                TAG,
                "nothing reads this memory: add a pattern for (LoadFrom<%s, i8> $address)"
                    .formatted(record.name())));
      }
      spaces.add(
          new Space(
              number,
              record.name(),
              record.getString("Section"),
              pointerType(record, registers, pointerType),
              hasAccess(description, "StoreTo", record)));
    }
    List<Definition> code = all(description, "CodePointers", "Part");
    return new Memories(
        List.copyOf(spaces),
        description
            .atMostOne(code, "CodePointers")
            .map(it -> description.names().of(it.getDef("Part"))));
  }

  /** What a data layout must say of the pointers that differ from those of space 0. */
  String layout(String pointerType, int stackAlignment) {
    StringBuilder items = new StringBuilder();
    for (Space each : spaces) {
      int bits = Integer.parseInt(each.pointerType().substring(1));
      if (!each.pointerType().equals(pointerType)) {
        items.append(
            "-p%d:%d:%d"
                .formatted(each.number(), bits, Math.min(bits, Byte.SIZE * stackAlignment)));
      }
    }
    return items.toString();
  }

  /** A description that does not include the library's class may have its own of that name. */
  private static List<Definition> all(Description description, String className, String field) {
    if (description.records().findClass("CodePointers").isEmpty()) {
      return List.of();
    }
    return description.libraryRecords(className, field);
  }

  private static boolean hasAccess(Description description, String className, Definition space) {
    return all(description, className, "MemoryType").stream()
        .anyMatch(each -> each.getDef("Space").equals(space));
  }

  private static String pointerType(Definition record, RegisterModel registers, String usual) {
    String type = record.findDef("PointerType").map(Definition::name).orElse(usual);
    if (!type.matches("i(8|16|32|64)")
        || registers.classes().stream()
            .noneMatch(each -> each.isAllocatable() && each.types().contains(type))) {
      throw Description.error(
          record,
          "PointerType",
          TAG,
          "an address must be an i8, i16, i32 or i64 that an allocatable register class holds");
    }
    return type;
  }
}
