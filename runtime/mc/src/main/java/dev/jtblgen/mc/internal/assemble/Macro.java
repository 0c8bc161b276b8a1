package dev.jtblgen.mc.internal.assemble;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The name and the parameters of a {@code .macro}, and the reading of arguments for them. */
record Macro(String name, List<Parameter> parameters) {
  /** A blank beside one of these does not end an argument. */
  private static final String OPERATORS = "+-~/*=|^&!<>";

  record Parameter(String name, String fallback, boolean isRequired, boolean takesTheRest) {}

  /** Reads what follows {@code .macro}. */
  static Macro read(Cursor cursor) {
    String name = cursor.symbolName();
    cursor.accept(",");
    Map<String, Parameter> parameters = new LinkedHashMap<>();
    while (!cursor.isAtEnd()) {
      int start = cursor.at;
      Parameter parameter = parameter(cursor);
      if (parameters.put(parameter.name(), parameter) != null) {
        throw new SourceError(
            start, cursor.at, "there is already a parameter " + quoted(parameter));
      }
      cursor.accept(",");
      if (parameter.takesTheRest() && !cursor.isAtEnd()) {
        throw new SourceError(start, cursor.end, "a ':vararg' parameter must be the last");
      }
    }
    return new Macro(name, List.copyOf(parameters.values()));
  }

  private static Parameter parameter(Cursor cursor) {
    String name = cursor.symbolName();
    String qualifier = "";
    if (cursor.accept(":")) {
      int start = cursor.skip();
      qualifier = cursor.word();
      if (!qualifier.equals("req") && !qualifier.equals("vararg")) {
        cursor.at = start;
        throw cursor.expected("'req' or 'vararg'");
      }
    }
    String fallback = cursor.accept("=") ? argument(cursor) : "";
    return new Parameter(name, fallback, qualifier.equals("req"), qualifier.equals("vararg"));
  }

  private static String quoted(Parameter parameter) {
    return "'" + Cursor.decode(parameter.name()) + "'";
  }

  private String title() {
    return "the macro '" + Cursor.decode(name) + "'";
  }

  /** Reads the arguments of the use at {@code start}, and returns the text of each parameter. */
  Map<String, String> bind(int start, Cursor cursor) {
    Map<String, String> values = new HashMap<>();
    Set<String> given = new HashSet<>();
    boolean hasKeyword = false;
    for (int position = 0; !cursor.isAtEnd(); position++) {
      int from = cursor.at;
      String keyword = keyword(cursor);
      if (keyword.isEmpty() && hasKeyword) {
        throw new SourceError(from, cursor.end, "after an argument with a name, each needs a name");
      }
      hasKeyword = !keyword.isEmpty();
      Parameter parameter =
          hasKeyword ? named(keyword, from) : positional(position, from, cursor.end);
      String value = parameter.takesTheRest() ? cursor.rest() : argument(cursor);
      if (!value.isEmpty() && !given.add(parameter.name())) {
        throw new SourceError(from, cursor.at, quoted(parameter) + " already has an argument");
      } else if (!value.isEmpty()) {
        values.put(parameter.name(), value);
      }
      cursor.accept(",");
    }
    for (Parameter parameter : parameters) {
      if (values.putIfAbsent(parameter.name(), parameter.fallback()) == null
          && parameter.isRequired()) {
        throw new SourceError(
            start, cursor.end, title() + " needs an argument for " + quoted(parameter));
      }
    }
    return values;
  }

  /** Takes {@code name=}, if that comes next. */
  private static String keyword(Cursor cursor) {
    int start = cursor.at;
    String word = Cursor.isDigit(cursor.peek()) ? "" : cursor.word();
    if (!word.isEmpty() && cursor.accept("=") && cursor.charAt(cursor.at) != '=') {
      return word;
    }
    cursor.at = start;
    return "";
  }

  private Parameter named(String keyword, int start) {
    return parameters.stream()
        .filter(it -> it.name().equals(keyword))
        .findFirst()
        .orElseThrow(
            () ->
                new SourceError(
                    start,
                    start + keyword.length(),
                    title() + " has no parameter '" + Cursor.decode(keyword) + "'"));
  }

  private Parameter positional(int position, int start, int end) {
    int count = parameters.size();
    if (position >= count) {
      throw new SourceError(
          start, end, title() + " takes " + count + (count == 1 ? " argument" : " arguments"));
    }
    return parameters.get(position);
  }

  /** Takes the arguments up to the end of the line. */
  static List<String> arguments(Cursor cursor) {
    List<String> all = new ArrayList<>();
    while (!cursor.isAtEnd()) {
      all.add(argument(cursor));
      cursor.accept(",");
    }
    return all;
  }

  /** Takes text up to a comma or a blank outside parentheses. Strings lose their quotes. */
  static String argument(Cursor cursor) {
    StringBuilder text = new StringBuilder();
    int start = cursor.skip();
    int depth = 0;
    boolean isAfterOperator = false;
    while (cursor.at < cursor.end && (depth > 0 || cursor.charAt(cursor.at) != ',')) {
      char next = cursor.charAt(cursor.at);
      if (next <= ' ' && depth == 0) {
        if (OPERATORS.indexOf(cursor.peek()) < 0 && !isAfterOperator) {
          break;
        }
        continue;
      }
      int from = cursor.at;
      if (next == '"') {
        text.append(cursor.rawString());
      } else {
        cursor.at += Math.max(1, characterLength(cursor));
        text.append(cursor.slice(from, cursor.at));
        depth = Math.max(0, depth + (next == '(' ? 1 : next == ')' ? -1 : 0));
      }
      isAfterOperator = OPERATORS.indexOf(next) >= 0;
    }
    if (depth > 0) {
      throw new SourceError(start, cursor.at, "a '(' in this argument is not closed");
    }
    return text.toString();
  }

  /** The length of a constant such as {@code ','} at the cursor, or 0. */
  private static int characterLength(Cursor cursor) {
    int length = cursor.charAt(cursor.at + 1) == '\\' ? 4 : 3;
    return cursor.charAt(cursor.at) == '\'' && cursor.charAt(cursor.at + length - 1) == '\''
        ? length
        : 0;
  }
}
