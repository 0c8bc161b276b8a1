package dev.jtblgen.model.internal.machine;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * The checked records of {@code InlineAssembly.td} and {@code RunTime.td}. Registers, classes and
 * sets of names are given by their names in Java.
 *
 * @param constraints by their letters
 * @param modifiers by their letter
 */
public record FirmwareModel(
    SortedMap<String, Constraint> constraints,
    SortedMap<String, Modifier> modifiers,
    Optional<RunTime> runTime) {

  public sealed interface Constraint {}

  public record InClass(List<String> classes) implements Constraint {}

  public record Fixed(List<String> registers) implements Constraint {}

  /** {@code test} is Java. */
  public record Immediate(String test) implements Constraint {}

  public record LikeOperand(String type) implements Constraint {}

  public record Memory(String spelling, Optional<String> base, Optional<String> names)
      implements Constraint {}

  /** {@code texts} are those for a register, a constant, zero and memory. {@code value} is Java. */
  public record Modifier(
      List<String> texts, Optional<String> names, String value, int firstBit, int width) {}

  public record RunTime(
      String constructors,
      String destructors,
      boolean listsRunBackward,
      boolean linkerSortsPriorities,
      int widestAtomicAccess,
      boolean usesSyncRoutines) {}
}
