package dev.jtblgen.model.internal.machine;

import java.util.List;
import java.util.Optional;

/**
 * The checked {@code VaList} record. A row is given by its place in {@code rows}.
 *
 * @param countedRow the row whose use a variadic call tells its callee
 */
public record VaListModel(
    List<String> architectures,
    List<Row> rows,
    List<Field> fields,
    Optional<Integer> countedRow,
    Optional<String> countRegister) {

  /** Argument registers, and their slots from {@code offset} in the save area. */
  public record Row(String type, long offset, long slotBytes, List<String> registers) {}

  /** What a field holds. */
  public enum Kind {
    COUNT,
    INDEX,
    NEXT_ON_STACK,
    NEXT_SAVED,
    SAVE_AREA,
    STACK_BASE
  }

  /** A member of the structure. An address has no type. */
  public record Field(
      Kind kind, Optional<String> type, Optional<Integer> row, long offset, long step) {}
}
