package dev.jtblgen.model.internal.assembly;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * What a description says of its ELF files.
 *
 * @param target the name by which objects say whose they are
 * @param types in the order of their numbers
 */
public record ObjectsModel(
    String target,
    boolean is64Bit,
    Optional<Machine> machine,
    List<Flags> flags,
    List<Type> types) {

  /** The fields of {@code ElfMachine}. */
  public record Machine(
      long number,
      long agreedFlags,
      boolean hasAddends,
      List<Long> spareTypes,
      long threadPointerOffset,
      long threadControlBlock,
      String codeSymbol,
      String attributeSection,
      String attributeVendor) {}

  public record Flags(long bits, List<String> predicates) {}

  public record Type(long number, String name, Place place) {}

  /** What a relocation type changes. */
  public sealed interface Place {}

  public record Marker() implements Place {}

  public record Padding(long nopBytes) implements Place {}

  /** The field of an operand, where other operands have the values of {@code conditions}. */
  public record Field(String opcode, String operand, SortedMap<String, Long> conditions, Sum sum)
      implements Place {}

  /** The low bits of a datum; a width of 0 stands for a LEB128. */
  public record Datum(long width, Action action, Sum sum) implements Place {}

  /** What is computed, and whether the assembler asks for that. */
  public record Sum(
      Base base,
      List<String> parts,
      boolean isRelative,
      boolean isChecked,
      long wholeBits,
      boolean usesAddend,
      boolean isWritten) {}

  public enum Base {
    ADDRESS,
    THREAD_POINTER_OFFSET,
    THREAD_BLOCK_OFFSET,
    GOT_ENTRY,
    GOT_THREAD_ENTRY,
    PAIRED_DISTANCE
  }

  public enum Action {
    REPLACE,
    ADD,
    SUBTRACT
  }
}
