package dev.jtblgen.model.internal.search;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.search.SearchModel.Cell;
import dev.jtblgen.model.internal.search.SearchModel.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Works out the type of one column from its values, and converts them. */
final class ColumnReader {
  private final Symbols symbols;
  private final EnumReader enums;
  private final CodeColumns code;

  ColumnReader(RecordSet records, Symbols symbols, EnumReader enums) {
    this.symbols = symbols;
    this.enums = enums;
    this.code = new CodeColumns(records, symbols, enums);
  }

  /** Reads {@code field} of each of {@code rows}, of which there is at least one. */
  ColumnValues read(Definition table, List<Definition> rows, String field, String name) {
    List<Value> values = new ArrayList<>();
    for (Definition row : rows) {
      Value value = Symbols.require(row, field, table, "Fields");
      if (value instanceof Value.Unset
          || (value instanceof Value.Bits bits
              && bits.width() <= Long.SIZE
              && bits.toLong().isEmpty())) {
        throw fault(table, row, field, "is not fully set");
      }
      values.add(value);
    }
    String declared = table.findString("TypeOf_" + field).orElse("");
    if (!declared.isEmpty() && !declared.equals("code")) {
      return enumerated(table, rows, field, name, declared);
    }
    Value first = values.get(0);
    for (int index = 1; index < rows.size(); index++) {
      if (!sortOf(values.get(index)).equals(sortOf(first))) {
        throw fault(
            table,
            rows.get(index),
            field,
            "is "
                + sortOf(values.get(index))
                + ", but in '"
                + rows.get(0).name()
                + "' it is "
                + sortOf(first));
      }
    }
    return switch (sortOf(first)) {
      case "a number" -> numbers(name, values, rows.stream().map(it -> it.getInt(field)).toList());
      case "text" -> texts(name, values, !declared.isEmpty());
      case "an instruction" -> instructions(name, defs(rows, field));
      case "an intrinsic" -> intrinsics(name, defs(rows, field));
      case "a register" -> constants(name, Kind.REGISTER, defs(rows, field));
      case "a feature" -> constants(name, Kind.FEATURE, defs(rows, field));
      case "a list of features" ->
          ColumnValues.of(
              name,
              Kind.FEATURES,
              rows.stream().map(row -> code.features(row.getDefs(field))),
              Comparator.comparingInt(unused -> 0));
      default ->
          throw fault(
              table,
              rows.get(0),
              field,
              "is "
                  + sortOf(first)
                  + ", which no column can hold"
                  + (first instanceof Value.Def
                      ? "; name its GenericEnum with 'string TypeOf_" + field + " = \"...\";'"
                      : ""));
    };
  }

  private String sortOf(Value value) {
    if (value instanceof Value.Bits bits) {
      return bits.width() <= Long.SIZE ? "a number" : "wider than 64 bits";
    } else if (value instanceof Value.Bit || value instanceof Value.Int) {
      return "a number";
    } else if (value instanceof Value.Text) {
      return "text";
    } else if (isA(value, "Instruction")) {
      return "an instruction";
    } else if (isA(value, "Intrinsic")) {
      return "an intrinsic";
    } else if (symbols.hasTarget() && isA(value, "Register")) {
      return "a register";
    } else if (symbols.hasTarget() && isA(value, "SubtargetFeature")) {
      return "a feature";
    } else if (value instanceof Value.ListValue list) {
      return symbols.hasTarget()
              && list.elements().stream().allMatch(each -> isA(each, "SubtargetFeature"))
          ? "a list of features"
          : "a list";
    }
    return value instanceof Value.Def ? "a record" : "a dag or an expression";
  }

  private static boolean isA(Value value, String className) {
    return value instanceof Value.Def def && def.definition().isSubclassOf(className);
  }

  private static List<Definition> defs(List<Definition> rows, String field) {
    return rows.stream().map(row -> row.getDef(field)).toList();
  }

  private static ColumnValues numbers(String name, List<Value> values, List<Long> numbers) {
    Kind kind;
    if (values.stream().allMatch(Value.Bit.class::isInstance)) {
      kind = Kind.BOOLEAN;
    } else if (values.stream().anyMatch(ColumnReader::needsLong)) {
      kind = Kind.LONG;
    } else {
      kind = Kind.INT;
    }
    return ColumnValues.of(
        name, kind, numbers.stream().map(Cell.Numeric::new), Comparator.comparing(numbers::get));
  }

  /** Bits have no sign, so 32 of them do not fit an int. */
  private static boolean needsLong(Value value) {
    return value instanceof Value.Int
        || (value instanceof Value.Bits bits && bits.width() >= Integer.SIZE);
  }

  private ColumnValues texts(String name, List<Value> values, boolean isDeclaredCode) {
    List<String> texts = new ArrayList<>();
    List<String> sortKeys = new ArrayList<>();
    boolean isAllCode = true;
    for (Value value : values) {
      Value.Text text = (Value.Text) value;
      boolean isCode = isDeclaredCode || text.isCode();
      isAllCode &= isCode;
      texts.add(isCode ? text.text().strip() : text.text());
      sortKeys.add(capitals(isCode ? text.text() : '"' + text.text() + '"'));
    }
    Comparator<Integer> order = Comparator.comparing(sortKeys::get);
    Optional<ColumnValues> translated =
        isAllCode ? code.translate(name, texts, order) : Optional.empty();
    return translated.orElseGet(
        () -> ColumnValues.of(name, Kind.TEXT, texts.stream().map(Cell.Text::new), order));
  }

  private static String capitals(String text) {
    StringBuilder result = new StringBuilder();
    text.chars()
        .forEach(each -> result.appendCodePoint(each < 0x80 ? Character.toUpperCase(each) : each));
    return result.toString();
  }

  private ColumnValues instructions(String name, List<Definition> records) {
    List<String> sortKeys =
        records.stream()
            .map(each -> (each.findBit("isPseudo").orElse(false) ? "0" : "1") + each.name())
            .toList();
    Comparator<Integer> order = Comparator.comparing(sortKeys::get);
    return symbols.hasTarget()
        ? ColumnValues.of(
            name, Kind.OPCODE, records.stream().map(symbols::constant).map(Cell.Named::new), order)
        : ColumnValues.of(
            name, Kind.NAME, records.stream().map(each -> new Cell.Text(each.name())), order);
  }

  private static ColumnValues intrinsics(String name, List<Definition> records) {
    List<String> names = records.stream().map(ColumnReader::intrinsicName).toList();
    List<String> prefixes =
        records.stream().map(each -> each.findString("TargetPrefix").orElse("")).toList();
    return ColumnValues.of(
        name,
        Kind.NAME,
        names.stream().map(Cell.Text::new),
        Comparator.<Integer, String>comparing(prefixes::get).thenComparing(names::get));
  }

  private static String intrinsicName(Definition record) {
    return record
        .findString("LLVMName")
        .filter(name -> !name.isEmpty())
        .orElseGet(() -> "llvm." + record.name().replaceFirst("^int_", "").replace('_', '.'));
  }

  private ColumnValues constants(String name, Kind kind, List<Definition> records) {
    List<String> names = records.stream().map(symbols::constant).toList();
    return ColumnValues.of(
        name, kind, names.stream().map(Cell.Named::new), Comparator.comparing(names::get));
  }

  private ColumnValues enumerated(
      Definition table, List<Definition> rows, String field, String name, String declared) {
    EnumReader.Known known = enums.generic().get(declared);
    if (known == null) {
      throw Description.error(
          table,
          "TypeOf_" + field,
          "table-type",
          "'" + declared + "' is neither a GenericEnum nor \"code\"");
    }
    List<SearchModel.Constant> constants = new ArrayList<>();
    for (Definition row : rows) {
      SearchModel.Constant constant =
          row.getValue(field) instanceof Value.Def def
              ? known.constants().get(def.definition())
              : null;
      if (constant == null) {
        throw fault(
            table, row, field, "is " + row.getValue(field) + ", which is not in " + declared);
      }
      constants.add(constant);
    }
    return new ColumnValues(
        new SearchModel.Column(name, Kind.ENUM, known.model().name()),
        constants.stream().<Cell>map(each -> new Cell.Named(each.name())).toList(),
        Comparator.comparingLong(index -> constants.get(index).value()));
  }

  private static DiagnosticException fault(
      Definition table, Definition row, String field, String problem) {
    return new DiagnosticException(
        row.errorAt(field, "table-value", field + " of '" + row.name() + "' " + problem)
            .withNote(table.span(), "it is a column of this table"));
  }
}
