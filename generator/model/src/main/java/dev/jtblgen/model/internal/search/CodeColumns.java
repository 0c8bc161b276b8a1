package dev.jtblgen.model.internal.search;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.search.SearchModel.Cell;
import dev.jtblgen.model.internal.search.SearchModel.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives a type to a column of C++ initializers, if every one of them has the same common form. */
final class CodeColumns {
  private static final Pattern NAME = Pattern.compile("(?:\\w++::)*+([A-Za-z_]\\w*+)");
  private static final Pattern INTEGER = Pattern.compile("(-?(?:0[xX]\\p{XDigit}+|\\d+))[lL]{0,2}");

  private final RecordSet records;
  private final Symbols symbols;
  private final EnumReader enums;

  CodeColumns(RecordSet records, Symbols symbols, EnumReader enums) {
    this.records = records;
    this.symbols = symbols;
    this.enums = enums;
  }

  Optional<ColumnValues> translate(String name, List<String> texts, Comparator<Integer> order) {
    Map<SearchModel.Column, Function<String, Optional<? extends Cell>>> forms =
        new LinkedHashMap<>();
    forms.put(new SearchModel.Column(name, Kind.BOOLEAN, ""), CodeColumns::truth);
    forms.put(new SearchModel.Column(name, Kind.LONG, ""), CodeColumns::integer);
    if (symbols.hasTarget()) {
      forms.put(new SearchModel.Column(name, Kind.FEATURES, ""), this::featureSet);
      forms.put(new SearchModel.Column(name, Kind.FEATURE, ""), named("SubtargetFeature"));
      forms.put(new SearchModel.Column(name, Kind.OPCODE, ""), named("Instruction"));
      forms.put(new SearchModel.Column(name, Kind.REGISTER, ""), named("Register"));
    }
    for (EnumReader.Known known : enums.generic().values()) {
      forms.put(
          new SearchModel.Column(name, Kind.ENUM, known.model().name()), member(known.model()));
    }
    List<ColumnValues> readings = new ArrayList<>();
    forms.forEach(
        (column, form) -> {
          List<Cell> cells =
              texts.stream()
                  .map(form)
                  .takeWhile(Optional::isPresent)
                  .<Cell>map(Optional::get)
                  .toList();
          if (cells.size() == texts.size()) {
            readings.add(new ColumnValues(column, cells, order));
          }
        });
    // Names that fit two types could be either, so they stay text.
    return readings.size() == 1 ? Optional.of(readings.get(0)) : Optional.empty();
  }

  Cell features(List<Definition> features) {
    return new Cell.Several(features.stream().map(symbols::constant).distinct().sorted().toList());
  }

  private static Optional<Cell> truth(String text) {
    return text.equals("true") || text.equals("false")
        ? Optional.of(new Cell.Numeric(text.equals("true") ? 1 : 0))
        : Optional.empty();
  }

  private static Optional<Cell> integer(String text) {
    Matcher literal = INTEGER.matcher(text);
    try {
      return literal.matches()
          ? Optional.of(new Cell.Numeric(Long.decode(literal.group(1))))
          : Optional.empty();
    } catch (NumberFormatException tooLarge) {
      return Optional.empty();
    }
  }

  private Optional<Cell> featureSet(String text) {
    String inside = text;
    while (inside.startsWith("{") && inside.endsWith("}")) {
      inside = inside.substring(1, inside.length() - 1).strip();
    }
    if (inside.length() == text.length()) {
      return Optional.empty();
    }
    List<Optional<Definition>> features =
        Arrays.stream(inside.split(",", -1))
            .filter(item -> !item.isBlank())
            .map(item -> find(item.strip(), "SubtargetFeature"))
            .toList();
    return features.contains(Optional.empty())
        ? Optional.empty()
        : Optional.of(features(features.stream().map(Optional::orElseThrow).toList()));
  }

  private Function<String, Optional<? extends Cell>> named(String className) {
    return text -> find(text, className).map(symbols::constant).map(Cell.Named::new);
  }

  private static Function<String, Optional<? extends Cell>> member(
      SearchModel.Enumeration enumeration) {
    Set<String> names =
        enumeration.constants().stream()
            .map(SearchModel.Constant::name)
            .collect(Collectors.toSet());
    return text ->
        unqualified(text).map(Identifiers::of).filter(names::contains).map(Cell.Named::new);
  }

  private Optional<Definition> find(String text, String className) {
    return unqualified(text).flatMap(records::find).filter(each -> each.isSubclassOf(className));
  }

  private static Optional<String> unqualified(String text) {
    Matcher name = NAME.matcher(text);
    return name.matches() ? Optional.of(name.group(1)) : Optional.empty();
  }
}
