package dev.jtblgen.model.internal.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.search.SearchModel.Column;
import dev.jtblgen.model.internal.search.SearchModel.Kind;
import dev.jtblgen.model.internal.search.SearchModel.Lookup;
import dev.jtblgen.model.internal.search.SearchModel.Row;
import dev.jtblgen.model.internal.search.SearchModel.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a table's columns, rows and search methods. */
final class TableReader {
  /** A constructor takes 255 words with {@code this}, and a long is two. */
  private static final int MOST_WORDS = 254;

  private static final Set<String> LEGACY_SETTINGS =
      Set.of("SearchableFields", "EnumNameField", "EnumValueField");

  private final Description description;
  private final Symbols symbols;
  private final EnumReader enums;
  private final ColumnReader columnReader;

  TableReader(Description description, Symbols symbols, EnumReader enums) {
    this.description = description;
    this.symbols = symbols;
    this.enums = enums;
    this.columnReader = new ColumnReader(description.records(), symbols, enums);
  }

  Table generic(Definition table) {
    List<Definition> members = members(table);
    Map<String, ColumnValues> columns = columns(table, members, table.getStrings("Fields"));
    List<String> primaryKey = table.findStrings("PrimaryKey").orElse(List.of());
    Map<String, Lookup> lookups = new LinkedHashMap<>();
    if (!primaryKey.isEmpty()) {
      List<Column> key = key(table, "PrimaryKey", primaryKey, columns);
      String name = table.getString("PrimaryKeyName");
      add(lookups, table, name, key, table.findBit("PrimaryKeyReturnRange").orElse(false));
    }
    for (Definition index : description.records().derivedFrom("SearchIndex")) {
      if (index.findDef("Table").filter(table::equals).isPresent()) {
        List<Column> key = key(index, "Key", index.getStrings("Key"), columns);
        String name = description.names().of(index);
        add(lookups, index, name, key, index.findBit("ReturnRange").orElse(false));
      }
    }
    String name = symbols.claimType(description.names().of(table), "Table");
    String className = table.getString("FilterClass");
    return new Table(
        name,
        "The table "
            + description.names().of(table)
            + ", of records of the class "
            + className
            + ".",
        Symbols.rowType(table.findString("CppTypeName").orElse(className), name),
        columns.values().stream().map(ColumnValues::column).toList(),
        rows(members, columns, primaryKey),
        List.copyOf(lookups.values()));
  }

  /** Reads the table of a class that extends {@code SearchableTable}. */
  Table legacy(Definition type) {
    List<Definition> members = description.records().derivedFrom(type.name());
    List<String> fields =
        type.fields().stream()
            .map(Field::name)
            // A template argument is named Class:argument.
            .filter(field -> !field.contains(":") && !LEGACY_SETTINGS.contains(field))
            .toList();
    Map<String, ColumnValues> columns = columns(type, members, fields);
    Map<String, Lookup> lookups = new LinkedHashMap<>();
    for (String field : members.get(0).getStrings("SearchableFields")) {
      List<Column> key = key(type, "SearchableFields", List.of(field), columns);
      add(lookups, type, "lookup" + type.name() + "By" + field, key, false);
    }
    enums.legacy(type, members);
    String name = symbols.claimType(type.name() + "sList", "Table");
    return new Table(
        name,
        "The table of the records of the class " + type.name() + ".",
        Symbols.rowType(type.name(), name),
        columns.values().stream().map(ColumnValues::column).toList(),
        rows(members, columns, List.of()),
        List.copyOf(lookups.values()));
  }

  private List<Definition> members(Definition table) {
    List<Definition> members = new ArrayList<>(symbols.filtered(table));
    Optional<String> filter = table.findString("FilterClassField");
    if (filter.isPresent()) {
      members.forEach(each -> Symbols.require(each, filter.get(), table, "FilterClassField"));
      members.removeIf(each -> !each.getBit(filter.get()));
    }
    if (members.isEmpty()) {
      throw Description.error(
          table,
          filter.isPresent() ? "FilterClassField" : "FilterClass",
          "table-empty",
          "'" + table.name() + "' has no rows, so its columns have no types");
    }
    return members;
  }

  private Map<String, ColumnValues> columns(
      Definition table, List<Definition> members, List<String> fields) {
    Map<String, ColumnValues> columns = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    int words = 0;
    for (String field : fields) {
      if (columns.containsKey(field)) {
        throw fault(table, "Fields", "table-field", "'" + field + "' is listed twice");
      }
      ColumnValues values =
          columnReader.read(
              table, members, field, Identifiers.claim(Identifiers.member(field), taken));
      columns.put(field, values);
      words += values.column().kind() == Kind.LONG ? 2 : 1;
    }
    if (columns.isEmpty() || words > MOST_WORDS) {
      throw fault(
          table,
          "Fields",
          "table-field",
          "a table has from 1 to " + MOST_WORDS + " columns, in which a long counts as two");
    }
    return columns;
  }

  private static List<Column> key(
      Definition owner, String asker, List<String> fields, Map<String, ColumnValues> columns) {
    List<Column> key = new ArrayList<>();
    for (String field : fields) {
      ColumnValues values = columns.get(field);
      if (values == null) {
        throw fault(
            owner,
            asker,
            "table-key",
            "'"
                + field
                + "' is not among the table's columns: "
                + String.join(", ", columns.keySet()));
      }
      if (key.contains(values.column())) {
        throw fault(owner, asker, "table-key", "'" + field + "' is listed twice");
      }
      key.add(values.column());
    }
    if (key.isEmpty()) {
      throw fault(owner, asker, "table-key", "a key needs at least one column");
    }
    return List.copyOf(key);
  }

  private static void add(
      Map<String, Lookup> lookups,
      Definition owner,
      String name,
      List<Column> key,
      boolean isRange) {
    String method = Identifiers.method(name);
    // Methods may share a name, as in C++, if their parameters differ.
    String signature =
        key.stream()
            .map(it -> (it.kind() == Kind.NAME ? Kind.TEXT : it.kind()) + it.enumeration())
            .collect(joining(",", method + "(", ")"));
    if (lookups.put(signature, new Lookup(method, key, isRange, Optional.empty())) != null) {
      throw new DiagnosticException(
          owner.error(
              "name-clash", "the table already has a method '" + method + "' of these types"));
    }
  }

  /** Sorts by the primary key and then by every column, which decides the first of equal keys. */
  private List<Row> rows(
      List<Definition> members, Map<String, ColumnValues> columns, List<String> primaryKey) {
    Comparator<Integer> order =
        Stream.concat(primaryKey.stream(), columns.keySet().stream())
            .distinct()
            .map(field -> requireNonNull(columns.get(field)).order())
            .reduce(Comparator::thenComparing)
            .orElseThrow();
    Set<String> taken = new HashSet<>();
    List<Row> rows = new ArrayList<>();
    for (int index : IntStream.range(0, members.size()).boxed().sorted(order).toList()) {
      rows.add(
          new Row(
              Identifiers.claim(description.names().of(members.get(index)), taken),
              columns.values().stream().map(each -> each.cells().get(index)).toList()));
    }
    return List.copyOf(rows);
  }

  private static DiagnosticException fault(
      Definition owner, String field, String tag, String message) {
    return new DiagnosticException(Symbols.errorIn(owner, field, tag, message));
  }
}
