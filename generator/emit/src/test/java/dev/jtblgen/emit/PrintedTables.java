package dev.jtblgen.emit;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.model.internal.common.Identifiers;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares compiled tables with what {@code llvm-tblgen -gen-searchable-tables} prints. */
final class PrintedTables {
  private static final Pattern ENUM = Pattern.compile("(?ms)^enum (\\w+)[^{]*\\{$(.*?)^};");
  private static final Pattern CONSTANT = Pattern.compile("(?m)^  (.*) = (-?\\d+),$");
  private static final Pattern TABLE =
      Pattern.compile("(?ms)^constexpr \\S+ (\\w+)\\[] = \\{$(.*?)^ };(.*?)^#endif");
  private static final Pattern ROW = Pattern.compile("(?ms)^  \\{ (.*?) }, // \\d+$");
  private static final Pattern FUNCTION =
      Pattern.compile("(?ms)^\\S[^\\n(]*?(\\w+)\\(([^\\n]*)\\) \\{$(.*?)^}");
  private static final Pattern INDEX_ROW = Pattern.compile("(?m)^    \\{ (.*), (\\d+) },$");
  private static final Pattern CELL = Pattern.compile("(?:\"[^\"]*\"|\\{[^}]*}|[^,])+");
  private static final Pattern MAPPING =
      Pattern.compile("(?ms)^int (\\w+)\\(uint\\d+_t Opcode.*?= \\{$(.*?)};");

  private final Compiled compiled;
  private final Set<String> classes;
  private final String target;

  PrintedTables(Compiled compiled, Set<String> classes, String target) {
    this.compiled = compiled;
    this.classes = classes;
    this.target = target;
  }

  /** Checks every enum, row and search function, and returns the number of rows. */
  int check(String printed) throws ReflectiveOperationException {
    for (Matcher each = ENUM.matcher(printed); each.find(); ) {
      checkEnum(each.group(1), each.group(2));
    }
    int count = 0;
    for (Matcher each = TABLE.matcher(printed); each.find(); ) {
      Class<?> table = type(each.group(1), "Table");
      List<?> rows = (List<?>) table.getMethod("rows").invoke(null);
      List<String> lines = ROW.matcher(each.group(2)).results().map(row -> row.group(1)).toList();
      assertWithMessage(each.group(1)).that(rows.size()).isEqualTo(lines.size());
      for (int index = 0; index < rows.size(); index++) {
        checkRow(each.group(1) + " " + index, rows.get(index), lines.get(index));
      }
      for (Matcher function = FUNCTION.matcher(each.group(3)); function.find(); ) {
        checkLookup(table, rows, lines, function);
      }
      count += rows.size();
    }
    return count;
  }

  /** Checks the mappings in the output of {@code -gen-instr-info}, and returns how many pairs. */
  int checkMappings(String printed) throws ReflectiveOperationException {
    int count = 0;
    int start = printed.indexOf("#ifdef GET_INSTRMAP_INFO");
    for (Matcher each = MAPPING.matcher(start < 0 ? "" : printed.substring(start)); each.find(); ) {
      List<String> expected = new ArrayList<>();
      for (String line : each.group(2).strip().lines().toList()) {
        List<String> cells = List.of(line.replaceAll("\\w+::|}.*|[{ ]", "").split(","));
        cells.stream()
            .skip(1)
            .filter(cell -> !cell.contains("-1") && !cell.equals("INSTRUCTION_LIST_END"))
            .forEach(cell -> expected.add(cells.get(0) + " " + cell));
      }
      Class<?> table = type(each.group(1).replaceAll("^get(?=[A-Z])|Map$", "") + "Map", "_");
      List<String> pairs = new ArrayList<>();
      for (Object row : (List<?>) table.getMethod("rows").invoke(null)) {
        List<Object> cells = cells(row);
        pairs.add(cells.get(0) + " " + cells.get(cells.size() - 1));
      }
      assertWithMessage(each.group(1)).that(pairs.size()).isEqualTo(expected.size());
      // An instruction whose name holds a counter has another name in Java.
      expected.removeIf(pair -> pair.contains("anonymous_"));
      assertWithMessage(each.group(1)).that(pairs).containsAtLeastElementsIn(expected);
      count += pairs.size();
    }
    return count;
  }

  private Class<?> type(String name, String suffix) {
    String plain = (name.startsWith(target) ? "" : target) + Identifiers.type(name);
    return compiled.type(classes.contains(plain + suffix) ? plain + suffix : plain);
  }

  private void checkEnum(String name, String body) throws ReflectiveOperationException {
    Class<?> type = type(name, "Enum");
    Set<String> constants = new TreeSet<>();
    for (Object each : (Object[]) type.getMethod("values").invoke(null)) {
      constants.add(spell(each) + "=" + type.getMethod("value").invoke(each));
    }
    assertWithMessage(name)
        .that(constants)
        .containsExactlyElementsIn(
            CONSTANT
                .matcher(body)
                .results()
                .map(it -> plain(it.group(1)) + "=" + it.group(2))
                .collect(Collectors.toSet()));
  }

  private static void checkRow(String place, Object row, String line)
      throws ReflectiveOperationException {
    List<Object> cells = cells(row);
    List<String> printed = split(line);
    assertWithMessage(place).that(cells.size()).isEqualTo(printed.size());
    for (int index = 0; index < cells.size(); index++) {
      Object cell = cells.get(index);
      String text = printed.get(index);
      if (cell instanceof Set<?> set) {
        assertWithMessage(place)
            .that(set.stream().map(Object::toString).toList())
            .containsExactlyElementsIn(
                Pattern.compile("::(\\w+)")
                    .matcher(text)
                    .results()
                    .map(it -> it.group(1))
                    .distinct()
                    .toList());
      } else if (cell instanceof Number number) {
        assertWithMessage(place)
            .that(number.longValue())
            .isEqualTo(Long.parseUnsignedLong(text.substring(2), 16));
      } else if (text.startsWith("Intrinsic::")) {
        assertWithMessage(place)
            .that("Intrinsic::" + plain(((String) cell).substring(5)))
            .isEqualTo(text);
      } else if (cell instanceof String) {
        assertWithMessage(place).that(text).isAnyOf(cell, "\"" + cell + "\"");
      } else {
        assertWithMessage(place).that(spell(cell)).isEqualTo(plain(text.replaceAll(".*::", "")));
      }
    }
  }

  /** The C++ is a binary search of the table or of an index, so it finds the first equal entry. */
  private static void checkLookup(
      Class<?> table, List<?> rows, List<String> lines, Matcher function)
      throws ReflectiveOperationException {
    Method lookup =
        Stream.of(table.getMethods())
            .filter(each -> each.getName().equals(function.group(1)))
            .filter(each -> each.getParameterCount() == split(function.group(2)).size())
            .findFirst()
            .orElseThrow();
    List<String> names =
        Stream.of(rows.get(0).getClass().getRecordComponents())
            .map(RecordComponent::getName)
            .toList();
    List<Integer> columns =
        split(function.group(2)).stream()
            .map(parameter -> names.indexOf(Identifiers.member(parameter.replaceAll(".*\\W", ""))))
            .toList();
    List<Integer> order =
        INDEX_ROW
            .matcher(function.group(3))
            .results()
            .map(it -> Integer.valueOf(it.group(2)))
            .toList();
    Map<List<Object>, List<Object>> matches = new LinkedHashMap<>();
    for (int index : order.isEmpty() ? IntStream.range(0, lines.size()).boxed().toList() : order) {
      List<Object> key = new ArrayList<>();
      for (int column : columns) {
        key.add(comparable(cells(rows.get(index)).get(column)));
      }
      matches.computeIfAbsent(key, unused -> new ArrayList<>()).add(rows.get(index));
    }
    boolean isRange = function.group(3).contains("equal_range");
    for (List<Object> equal : matches.values()) {
      Object[] key = columns.stream().map(cells(equal.get(equal.size() - 1))::get).toArray();
      assertWithMessage("%s%s", lookup.getName(), List.of(key))
          .that(lookup.invoke(null, key))
          .isEqualTo(isRange ? equal : Optional.of(equal.get(0)));
    }
  }

  private static Object comparable(Object cell) throws ReflectiveOperationException {
    if (cell instanceof String text) {
      return text.toUpperCase(Locale.ROOT);
    }
    boolean hasValue =
        Stream.of(cell.getClass().getMethods()).anyMatch(it -> it.getName().equals("value"));
    return hasValue ? cell.getClass().getMethod("value").invoke(cell) : cell;
  }

  private static List<Object> cells(Object row) throws ReflectiveOperationException {
    List<Object> cells = new ArrayList<>();
    for (RecordComponent component : row.getClass().getRecordComponents()) {
      cells.add(component.getAccessor().invoke(row));
    }
    return cells;
  }

  private static List<String> split(String line) {
    return CELL.matcher(line).results().map(cell -> cell.group().strip()).toList();
  }

  private static String spell(Object constant) throws ReflectiveOperationException {
    return plain((constant instanceof Record ? cells(constant).get(0) : constant).toString());
  }

  /** Without the underscores that make a name fit for Java. */
  private static String plain(String name) {
    return name.replaceAll("\\W", "_").replaceAll("^_+|_+$", "");
  }
}
