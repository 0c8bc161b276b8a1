package dev.jtblgen.codegen.internal.coverage;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.mc.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The text of {@code --coverage}. Subtargets that can do the same share a table. */
public final class CoverageReport {
  private static final String CELL = "%-11s";
  private static final int WIDTH = 100;

  private final StringBuilder text = new StringBuilder();

  private CoverageReport() {}

  /** {@code subjects} are by name, in the order of the report. */
  public static String of(Map<String, Subject> subjects) {
    Map<Map<String, Map<ValueType, Outcome>>, List<String>> groups = new LinkedHashMap<>();
    subjects.forEach(
        (name, subject) ->
            groups.computeIfAbsent(Survey.of(subject), key -> new ArrayList<>()).add(name));
    CoverageReport report = new CoverageReport();
    Map<String, Map<ValueType, Outcome>> previous = Map.of();
    String previousName = "";
    for (var group : groups.entrySet()) {
      report.text.append(previous.isEmpty() ? "" : "\n");
      report.wrap("== ", group.getValue());
      report.text.append(
          previous.isEmpty() ? "" : "Only the rows that differ from " + previousName + ".\n");
      report.table(group.getKey(), previous);
      report.summary(group.getKey());
      previous = group.getKey();
      previousName = group.getValue().get(0);
    }
    return report.text.toString();
  }

  private void table(
      Map<String, Map<ValueType, Outcome>> rows, Map<String, Map<ValueType, Outcome>> previous) {
    line("", Survey.TYPES.stream().map(CELL::formatted).collect(joining()));
    rows.forEach(
        (name, row) -> {
          if (!cells(row).equals(cells(previous.getOrDefault(name, Map.of())))) {
            line(name, cells(row));
          }
        });
  }

  private static String cells(Map<ValueType, Outcome> row) {
    List<ValueType> columns =
        row.containsKey(ValueType.OTHER) ? List.of(ValueType.OTHER) : Survey.TYPES;
    return columns.stream()
        .map(row::get)
        .map(cell -> CELL.formatted(cell == null ? "-" : cell.kind()))
        .collect(joining());
  }

  private void line(String name, String cells) {
    text.append("%-22s%s".formatted(name, cells).stripTrailing()).append('\n');
  }

  private void summary(Map<String, Map<ValueType, Outcome>> rows) {
    Map<Outcome.Kind, Integer> counts = new EnumMap<>(Outcome.Kind.class);
    Set<String> routines = new TreeSet<>();
    Map<String, Map<String, List<ValueType>>> impossible = new LinkedHashMap<>();
    rows.forEach(
        (name, row) ->
            row.forEach(
                (type, outcome) -> {
                  counts.merge(outcome.kind(), 1, Integer::sum);
                  if (outcome.kind() == Outcome.Kind.LIBRARY) {
                    routines.addAll(outcome.details());
                  } else if (outcome.kind() == Outcome.Kind.IMPOSSIBLE) {
                    impossible
                        .computeIfAbsent(outcome.details().get(0), key -> new LinkedHashMap<>())
                        .computeIfAbsent(name, key -> new ArrayList<>())
                        .add(type);
                  }
                }));
    text.append('\n');
    wrap(
        "",
        Arrays.stream(Outcome.Kind.values())
            .map(kind -> counts.getOrDefault(kind, 0) + " " + kind.name().toLowerCase(Locale.ROOT))
            .toList());
    if (!routines.isEmpty()) {
      wrap("Library routines: ", List.copyOf(routines));
    }
    impossible.forEach(
        (reason, operations) -> {
          text.append("Impossible, since ").append(reason).append(":\n");
          wrap(
              "  ",
              operations.entrySet().stream()
                  .map(each -> each.getKey() + types(each.getValue()))
                  .toList());
        });
  }

  private static String types(List<ValueType> types) {
    return types.stream()
        .filter(type -> !type.equals(ValueType.OTHER))
        .map(type -> " " + type)
        .collect(joining());
  }

  private void wrap(String start, List<String> items) {
    int lineStart = text.length();
    text.append(start);
    for (int index = 0; index < items.size(); index++) {
      if (index > 0 && text.length() - lineStart + items.get(index).length() + 3 > WIDTH) {
        lineStart = text.append(",\n").length();
        text.append("  ");
      } else if (index > 0) {
        text.append(", ");
      }
      text.append(items.get(index));
    }
    text.append('\n');
  }
}
