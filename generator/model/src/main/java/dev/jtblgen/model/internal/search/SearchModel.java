package dev.jtblgen.model.internal.search;

import java.util.List;
import java.util.Optional;

/**
 * The checked tables and enums of a description. Every name is a Java identifier.
 *
 * @param target what the names of the target's classes start with; empty if there is no target
 */
public record SearchModel(String target, List<Enumeration> enumerations, List<Table> tables) {
  public boolean isEmpty() {
    return enumerations.isEmpty() && tables.isEmpty();
  }

  /**
   * An enum.
   *
   * @param isCounted whether the value of each constant is its position
   */
  public record Enumeration(
      String name, String description, List<Constant> constants, boolean isCounted) {}

  /** A constant of an enum. Several may have one value. */
  public record Constant(String name, long value) {}

  /** A table, whose rows are in llvm-tblgen's order. */
  public record Table(
      String name,
      String description,
      String rowType,
      List<Column> columns,
      List<Row> rows,
      List<Lookup> lookups) {}

  /** What a column holds, and so which kind of {@link Cell}. */
  public enum Kind {
    BOOLEAN,
    INT,
    LONG,
    TEXT,
    /** Text whose case matters: an intrinsic's name, or an instruction's if there is no target. */
    NAME,
    OPCODE,
    REGISTER,
    FEATURE,
    FEATURES,
    ENUM
  }

  /** A column; {@code enumeration} is empty unless it is of the kind {@code ENUM}. */
  public record Column(String name, Kind kind, String enumeration) {}

  /** A row; {@code name} is unique in its table, and does not depend on the other rows. */
  public record Row(String name, List<Cell> cells) {}

  /** The value of one column in one row. */
  public sealed interface Cell {
    /** A number, or a truth value as 0 or 1. */
    record Numeric(long value) implements Cell {}

    record Text(String text) implements Cell {}

    /** A constant of the column's type. */
    record Named(String name) implements Cell {}

    /** A set of constants, in name order. */
    record Several(List<String> names) implements Cell {}
  }

  /**
   * A search method.
   *
   * @param isRange whether it gives every match, and not just the first
   * @param result the one column that it gives, if not the whole row
   */
  public record Lookup(String name, List<Column> key, boolean isRange, Optional<Column> result) {}
}
