package dev.jtblgen.model.internal.search;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.search.SearchModel.Cell;
import dev.jtblgen.model.internal.search.SearchModel.Column;
import dev.jtblgen.model.internal.search.SearchModel.Kind;
import dev.jtblgen.model.internal.search.SearchModel.Lookup;
import dev.jtblgen.model.internal.search.SearchModel.Row;
import dev.jtblgen.model.internal.search.SearchModel.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads each {@code InstrMapping} as a table of pairs of instructions. */
final class MappingReader {
  /** The enum that chooses among a field's values, and its constant for each value. */
  private record Choice(String enumeration, Map<String, String> constants) {}

  private final Description description;
  private final Symbols symbols;
  private final EnumReader enums;
  private final Map<String, Choice> choices = new HashMap<>();

  MappingReader(Description description, Symbols symbols, EnumReader enums) {
    this.description = description;
    this.symbols = symbols;
    this.enums = enums;
  }

  List<Table> readAll() {
    List<Definition> mappings =
        description.readEach(
            description.records().derivedFrom("InstrMapping"), MappingReader::checkShape);
    SortedMap<String, SortedSet<String>> valuesByField = new TreeMap<>();
    for (Definition mapping : mappings) {
      List<String> fields = chosenFields(mapping);
      for (List<String> column : valueColumns(mapping)) {
        for (int index = 0; index < fields.size(); index++) {
          valuesByField
              .computeIfAbsent(fields.get(index), key -> new TreeSet<>(Identifiers.NATURAL_ORDER))
              .add(column.get(index));
        }
      }
    }
    valuesByField.forEach(this::addChoice);
    return description.readEach(mappings, this::read);
  }

  private static Definition checkShape(Definition mapping) {
    int width = mapping.getStrings("ColFields").size();
    String problem = " needs one value for each of the " + width + " ColFields";
    if (mapping.getStrings("KeyCol").size() != width) {
      throw Description.error(mapping, "KeyCol", "mapping-shape", "KeyCol" + problem);
    }
    List<List<String>> columns = valueColumns(mapping);
    if (columns.isEmpty()) {
      throw Description.error(mapping, "ValueCols", "mapping-shape", "ValueCols is empty");
    }
    if (columns.stream().anyMatch(column -> column.size() != width)) {
      throw Description.error(mapping, "ValueCols", "mapping-shape", "each of ValueCols" + problem);
    }
    return mapping;
  }

  private static List<List<String>> valueColumns(Definition mapping) {
    return mapping.getList("ValueCols").stream()
        .map(column -> column instanceof Value.ListValue list ? list.elements() : List.<Value>of())
        .map(column -> column.stream().map(MappingReader::spell).toList())
        .distinct()
        .toList();
  }

  /** The fields whose values a caller gives: none, if there is only one column to map to. */
  private static List<String> chosenFields(Definition mapping) {
    return valueColumns(mapping).size() > 1 ? mapping.getStrings("ColFields") : List.of();
  }

  private void addChoice(String field, SortedSet<String> values) {
    Map<String, String> names = new HashMap<>();
    Set<String> taken = new HashSet<>();
    List<SearchModel.Constant> constants = new ArrayList<>();
    for (String value : values) {
      String name = Identifiers.claim(Identifiers.of(field + "_" + value), taken);
      names.put(value, name);
      constants.add(new SearchModel.Constant(name, constants.size()));
    }
    String type = symbols.claimType(field, "Choice");
    String about = "The values of " + field + " that an InstrMapping can map to.";
    enums.add(new SearchModel.Enumeration(type, about, List.copyOf(constants), true));
    choices.put(field, new Choice(type, names));
  }

  private Table read(Definition mapping) {
    List<Column> key = new ArrayList<>(List.of(new Column("from", Kind.OPCODE, "")));
    Set<String> taken = new HashSet<>(List.of("from", "to"));
    for (String field : chosenFields(mapping)) {
      String name = Identifiers.claim(Identifiers.member(field), taken);
      key.add(new Column(name, Kind.ENUM, choice(field).enumeration()));
    }
    Column result = new Column("to", Kind.OPCODE, "");
    String method = Identifiers.method(description.names().of(mapping));
    return new Table(
        symbols.claimType(method.replaceAll("^get(?=[A-Z])|Map$", "") + "Map", "_"),
        "The InstrMapping " + method + ".",
        "Row",
        Stream.concat(key.stream(), Stream.of(result)).toList(),
        rows(mapping),
        List.of(new Lookup(method, List.copyOf(key), false, Optional.of(result))));
  }

  private List<Row> rows(Definition mapping) {
    List<String> keyColumn = mapping.getStrings("KeyCol");
    Map<Definition, List<String>> families = new LinkedHashMap<>();
    Map<List<List<String>>, List<Definition>> byPlace = new HashMap<>();
    for (Definition each : symbols.filtered(mapping)) {
      if (each.isSubclassOf("Instruction")) {
        List<String> family = valuesOf(each, mapping, "RowFields");
        List<String> column = valuesOf(each, mapping, "ColFields");
        byPlace.computeIfAbsent(List.of(family, column), place -> new ArrayList<>()).add(each);
        if (column.equals(keyColumn)) {
          families.put(each, family);
        }
      }
    }
    List<String> chosen = chosenFields(mapping);
    List<List<String>> columns = valueColumns(mapping);
    List<Row> rows = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (Map.Entry<Definition, List<String>> from : families.entrySet()) {
      for (List<String> column : columns) {
        List<Definition> matches = byPlace.get(List.of(from.getValue(), column));
        if (matches != null) {
          List<String> names = new ArrayList<>(List.of(symbols.constant(from.getKey())));
          for (int index = 0; index < chosen.size(); index++) {
            names.add(requireNonNull(choice(chosen.get(index)).constants().get(column.get(index))));
          }
          String name = Identifiers.claim(String.join("_", names), taken);
          names.add(symbols.constant(only(matches, mapping, from.getKey())));
          rows.add(new Row(name, names.stream().<Cell>map(Cell.Named::new).toList()));
        }
      }
    }
    return List.copyOf(rows);
  }

  private static Definition only(List<Definition> matches, Definition mapping, Definition from) {
    if (matches.size() > 1) {
      throw new DiagnosticException(
          mapping
              .error(
                  "mapping-ambiguous",
                  "'%s' maps '%s' to both '%s' and '%s'"
                      .formatted(
                          mapping.name(),
                          from.name(),
                          matches.get(0).name(),
                          matches.get(1).name()))
              .withNote(matches.get(1).span(), "the second is here"));
    }
    return matches.get(0);
  }

  private Choice choice(String field) {
    return requireNonNull(choices.get(field));
  }

  private static List<String> valuesOf(Definition instruction, Definition mapping, String list) {
    return mapping.getStrings(list).stream()
        .map(field -> spell(Symbols.require(instruction, field, mapping, list)))
        .toList();
  }

  private static String spell(Value value) {
    return value instanceof Value.Text text ? text.text() : value.toString();
  }
}
