package dev.jtblgen.model.internal.call;

import dev.jtblgen.lang.Definition;
import java.util.List;
import java.util.Optional;

/**
 * The checked records of {@code jtblgen/Conventions.td}. Registers and placing conventions are
 * given by their names in Java.
 *
 * @param conventions the preferred ones first
 * @param routines in name order
 */
public record CallRulesModel(
    List<Convention> conventions, List<Routine> routines, Optional<Library> library) {
  /** Whether the description has none of these records. */
  public boolean isEmpty() {
    return conventions.isEmpty() && routines.isEmpty() && library.isEmpty();
  }

  /**
   * A {@code Convention}, with the fields that it inherits.
   *
   * @param conditions its predicates, in Java
   */
  public record Convention(
      List<String> names,
      List<String> conditions,
      List<String> abis,
      List<String> routines,
      String arguments,
      String results,
      List<String> calleeSaved,
      Stack stack,
      Optional<String> resultPointer,
      Definition record) {}

  /** What a convention says of the stack. */
  public record Stack(
      int linkageArea, int homeArea, boolean calleePops, boolean calleePopsResultPointer) {}

  /** A {@code RegisterLibraryCall}. */
  public record Routine(
      String name,
      String operation,
      List<String> inputs,
      List<String> outputs,
      Optional<List<String>> clobbers,
      Definition record) {}

  /** The {@code LibraryProperties}. */
  public record Library(
      Optional<String> comparisonResult,
      boolean hasMath,
      String doubleType,
      String longDoubleType,
      Optional<Integer> longestInlineCopy) {}
}
