package dev.jtblgen.mc.machine;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A {@code va_list} that is a structure. {@code jtblgen/VaList.td} documents each part.
 *
 * @param architectures those for which clang has this layout
 * @param countedRow the row whose use a variadic call tells its callee
 * @param countRegister where the call puts that count; if empty, a pattern takes it
 */
public record VaList(
    List<String> architectures,
    List<Field> fields,
    Optional<Row> countedRow,
    Optional<Register> countRegister) {

  /** Argument registers, and their slots from {@code offset} in the save area. */
  public record Row(ValueType type, int offset, int slotBytes, List<Register> registers) {
    /** Copies the registers. */
    public Row {
      registers = List.copyOf(registers);
    }

    /** For generated code. */
    public Row(ValueType type, int offset, int slotBytes, Register... registers) {
      this(type, offset, slotBytes, List.of(registers));
    }

    /** The offset in the save area after the last slot. */
    public int end() {
      return offset + slotBytes * registers.size();
    }
  }

  /** What a field holds. */
  public enum Kind {
    COUNT,
    INDEX,
    NEXT_ON_STACK,
    NEXT_SAVED,
    SAVE_AREA,
    STACK_BASE
  }

  /**
   * A member of the structure.
   *
   * @param type that of a number; empty for an address
   * @param offset what is added to its value; for an index, its value at the start of the stack
   * @param step what each register adds to a count
   */
  public record Field(
      Kind kind, Optional<ValueType> type, Optional<Row> row, int offset, int step) {}

  /** Copies the lists. */
  public VaList {
    architectures = List.copyOf(architectures);
    fields = List.copyOf(fields);
  }

  /** The rows that the fields name, each once. */
  public List<Row> rows() {
    return fields.stream().flatMap(each -> each.row().stream()).distinct().toList();
  }

  /** For generated code. Each method that has the name of a {@link Kind} adds the next field. */
  public static final class Builder {
    private final List<String> architectures;
    private final List<Field> fields = new ArrayList<>();
    private Optional<Row> countedRow = Optional.empty();
    private Optional<Register> countRegister = Optional.empty();

    /** Starts with no fields. */
    public Builder(String... architectures) {
      this.architectures = List.of(architectures);
    }

    /** See {@code VaCount}. */
    public void count(ValueType type, Row row, int first, int step) {
      fields.add(new Field(Kind.COUNT, Optional.of(type), Optional.of(row), first, step));
    }

    /** See {@code VaIndex}. */
    public void index(ValueType type, Row row, int stackStart) {
      fields.add(new Field(Kind.INDEX, Optional.of(type), Optional.of(row), stackStart, 1));
    }

    /** See {@code VaNextOnStack}. */
    public void nextOnStack() {
      address(Kind.NEXT_ON_STACK, Optional.empty(), 0);
    }

    /** See {@code VaNextSaved}. */
    public void nextSaved(Row row) {
      address(Kind.NEXT_SAVED, Optional.of(row), 0);
    }

    /** See {@code VaSaveArea}. */
    public void saveArea(Row row, int offset) {
      address(Kind.SAVE_AREA, Optional.of(row), offset);
    }

    /** See {@code VaStackBase}. */
    public void stackBase() {
      address(Kind.STACK_BASE, Optional.empty(), 0);
    }

    private void address(Kind kind, Optional<Row> row, int offset) {
      fields.add(new Field(kind, Optional.empty(), row, offset, 1));
    }

    /** See {@link VaList#countedRow}. */
    public void countedRow(Row row) {
      countedRow = Optional.of(row);
    }

    /** See {@link VaList#countRegister}. */
    public void countRegister(Register register) {
      countRegister = Optional.of(register);
    }

    /** The finished list. */
    public VaList build() {
      return new VaList(architectures, fields, countedRow, countRegister);
    }
  }
}
