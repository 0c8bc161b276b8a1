package dev.jtblgen.model.internal.machine;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.machine.VaListModel.Field;
import dev.jtblgen.model.internal.machine.VaListModel.Kind;
import dev.jtblgen.model.internal.machine.VaListModel.Row;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.pattern.Shape;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads and checks the {@code VaList} record. */
final class VaListReader {
  private static final String TAG = "va-list";
  private static final String COUNTING_NODE = "VaList::RegistersUsed";
  private static final int MOST_BYTES = Short.MAX_VALUE;

  private final Description description;
  private final Definition record;
  private final RegisterModel registers;
  private final List<Definition> rowRecords = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();
  private long areaBytes;

  private VaListReader(Description description, Definition record, RegisterModel registers) {
    this.description = description;
    this.record = record;
    this.registers = registers;
  }

  /** Empty if the description has no such record. */
  static Optional<VaListModel> read(
      Description description,
      RegisterModel registers,
      SelectionModel selection,
      String architecture) {

    return description
        .onlyLibraryRecord("VaList", "CallerCounts")
        .map(it -> new VaListReader(description, it, registers).list(selection, architecture));
  }

  private VaListModel list(SelectionModel selection, String architecture) {
    List<Field> fields = record.getDefs("Fields").stream().map(this::field).toList();
    checkFields(fields);
    List<String> architectures = record.getStrings("Architectures");
    Optional<Integer> counted = record.findDef("CallerCounts").map(rowRecords::indexOf);
    Optional<String> register = record.findDef("CountRegister").map(description.names()::of);
    checkCount(counted, register, selection);
    return new VaListModel(
        architectures.isEmpty() ? List.of(architecture) : architectures,
        List.copyOf(rows),
        fields,
        counted,
        register);
  }

  private Field field(Definition field) {
    Optional<String> type = field.findDef("Type").map(Definition::name);
    if (type.filter(it -> !it.matches("i(8|16|32|64)")).isPresent()) {
      throw error("Fields", "a number in a va_list is i8, i16, i32 or i64, not " + type.get());
    }
    long offset = field.getInt("Offset");
    long step = field.getInt("Scale");
    if (step < 1 || step > MOST_BYTES || offset < -MOST_BYTES || offset > MOST_BYTES) {
      throw error("Fields", "a step is from 1 to 32767, and an offset within 32767 of 0");
    }
    return new Field(
        Kind.valueOf(field.getString("Kind")),
        type,
        field.findDef("Row").map(this::indexOf),
        offset,
        step);
  }

  private int indexOf(Definition row) {
    if (!rowRecords.contains(row)) {
      rowRecords.add(row);
      rows.add(row(row));
    }
    return rowRecords.indexOf(row);
  }

  private Row row(Definition row) {
    Definition type = row.getDef("Type");
    List<String> members = description.names().of(row.getDefs("Registers"));
    if (members.isEmpty()) {
      throw Description.error(row, "Registers", TAG, "a row needs at least one register");
    }
    for (String member : members) {
      if (rows.stream().anyMatch(each -> each.registers().contains(member))) {
        throw Description.error(row, "Registers", TAG, member + " is in two rows of the va_list");
      }
      if (registers.classes().stream()
          .noneMatch(it -> it.members().contains(member) && it.types().contains(type.name()))) {
        throw Description.error(
            row, "Registers", TAG, "no register class holds " + type.name() + " in " + member);
      }
    }
    long slot = row.getInt("SlotBytes");
    if (slot * Byte.SIZE < type.getInt("Size") || slot > 1 << 10 || Long.bitCount(slot) != 1) {
      throw Description.error(
          row,
          "SlotBytes",
          TAG,
          "a slot must be a power of two of bytes that holds " + type.name());
    }
    long offset =
        row.findValue("Offset").isPresent()
            ? row.getInt("Offset")
            : (areaBytes + slot - 1) / slot * slot;
    if (offset < areaBytes || offset > MOST_BYTES || offset % slot != 0) {
      throw Description.error(
          row,
          "Offset",
          TAG,
          "this must be a multiple of %d, from %d, where the rows before it end"
              .formatted(slot, areaBytes));
    }
    areaBytes = offset + slot * members.size();
    return new Row(type.name(), offset, slot, members);
  }

  /** {@code va_arg} must find the next argument from the fields alone. */
  private void checkFields(List<Field> fields) {
    long indices = count(fields, Kind.INDEX);
    if (count(fields, Kind.NEXT_ON_STACK) + indices != 1
        || count(fields, Kind.STACK_BASE) != indices) {
      throw error(
          "Fields",
          "a va_list must say where the next argument on the stack is: give it one VaNextOnStack,"
              + " or one VaIndex and one VaStackBase");
    }
    if (indices > 0 && rows.size() > 1) {
      throw error("Fields", "a va_list with a VaIndex has only one row of registers");
    }
    if (!rows.isEmpty() && count(fields, Kind.SAVE_AREA) == 0) {
      throw error("Fields", "a va_list must say where the registers are saved: add a VaSaveArea");
    }
    for (int index = 0; index < rows.size(); index++) {
      Optional<Integer> row = Optional.of(index);
      List<Field> own = fields.stream().filter(each -> each.row().equals(row)).toList();
      if (count(own, Kind.COUNT, Kind.NEXT_SAVED, Kind.INDEX) != 1) {
        throw error(
            "Fields",
            "a va_list must say once how much of the row that starts with %s is used up: give it one VaCount, VaNextSaved or VaIndex"
                .formatted(rows.get(index).registers().get(0)));
      }
      for (Field each : own) {
        if (each.kind() == Kind.INDEX && each.offset() < areaBytes - rows.get(index).offset()) {
          throw error("Fields", "the stack of a VaIndex must start after the slots of its row");
        }
      }
    }
  }

  private static long count(List<Field> fields, Kind... kinds) {
    return fields.stream().filter(each -> Set.of(kinds).contains(each.kind())).count();
  }

  private void checkCount(
      Optional<Integer> counted, Optional<String> register, SelectionModel selection) {
    if (counted.isEmpty() ? register.isPresent() : counted.get() < 0) {
      throw error(
          counted.isEmpty() ? "CountRegister" : "CallerCounts",
          "CallerCounts must be a row that one of the fields names");
    }
    if (register.isPresent()
        && registers.classes().stream()
            .noneMatch(
                it ->
                    it.members().contains(register.get())
                        && it.types().stream().anyMatch(type -> type.matches("i\\d+")))) {
      throw error("CountRegister", "this register must be in a class of integers");
    }
    if (counted.isPresent()
        && register.isEmpty()
        && !description.hasErrors()
        && selection.patterns().stream()
            .noneMatch(
                each ->
                    each.match().shape() instanceof Shape.Named named
                        && named.name().equals(COUNTING_NODE))) {
      throw error(
          "CallerCounts",
          "a call has no way to give this count: add a CountRegister, or a pattern for"
              + " (va_registers_used imm:$count)");
    }
  }

  private DiagnosticException error(String field, String message) {
    return Description.error(record, field, TAG, message);
  }
}
