package dev.jtblgen.model.internal.behaviour;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * The state of a machine and what its instructions do. Steps and values are text, in the notation
 * that the runtime's {@code BehaviourTable} documents.
 *
 * @param meanings of the cases and the enumerations, by their names
 * @param rows in the order of the instructions
 */
public record BehaviourModel(State state, SortedMap<String, String> meanings, List<Row> rows) {
  /**
   * The registers and the addresses.
   *
   * @param widenedClasses those that keep narrow floats in their widest format
   */
  public record State(
      int addressBits,
      int pointerBits,
      boolean isBigEndian,
      List<Storage> registers,
      SortedMap<String, Long> constants,
      Optional<Counter> programCounter,
      List<Mapping> mappings,
      List<String> widenedClasses) {}

  /** A register, and the registers that lie directly in it. */
  public record Storage(String name, int bits, List<Part> parts) {}

  public record Part(String register, int offset) {}

  public record Counter(String register, long ahead) {}

  public record Mapping(long space, long address, List<String> registers) {}

  /**
   * One instruction.
   *
   * @param steps empty if the description does not say what the instruction does
   * @param whyUnknown why a pattern was not taken for the behaviour
   */
  public record Row(
      String opcode,
      Optional<List<String>> steps,
      boolean isFromPattern,
      Optional<String> whyUnknown,
      int cycles,
      int cyclesIfTaken) {}
}
