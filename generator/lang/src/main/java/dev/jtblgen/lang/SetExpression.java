package dev.jtblgen.lang;

import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.internal.base.Suggestions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The set operators, applied to the value of one field. */
final class SetExpression<T> {
  private static final List<String> OPERATORS =
      List.of(
          "add",
          "and",
          "decimate",
          "interleave",
          "rotl",
          "rotr",
          "sequence",
          "shl",
          "sub",
          "trunc");
  private static final long LARGEST_INDEX = (1 << 30) - 1;

  private final SetEvaluator sets;
  private final Definition owner;
  private final String field;
  private final Function<Definition, List<T>> meaning;

  SetExpression(
      SetEvaluator sets, Definition owner, String field, Function<Definition, List<T>> meaning) {
    this.meaning = meaning;
    this.sets = sets;
    this.owner = owner;
    this.field = field;
  }

  Collection<T> evaluate(Value expression) {
    if (expression instanceof Value.Def def) {
      return meaning.apply(def.definition());
    } else if (expression instanceof Value.ListValue list) {
      return sets.deeper(() -> union(list.elements()));
    } else if (expression instanceof Value.Dag dag) {
      return sets.deeper(() -> apply(dag));
    }
    throw invalid(
        FieldKind.quote(expression)
            + " cannot be in a set; only defs, lists and set operators can");
  }

  private Set<T> union(List<Value> parts) {
    Set<T> union = new LinkedHashSet<>();
    for (Value part : parts) {
      union.addAll(evaluate(part));
    }
    return union;
  }

  private Collection<T> apply(Value.Dag dag) {
    String operator = dag.operator().toString();
    List<Value> operands = dag.arguments().stream().map(Value.Argument::value).toList();
    return switch (operator) {
      case "add" -> union(operands);
      case "sub", "and" -> {
        boolean intersects = operator.equals("and");
        require(
            intersects ? operands.size() == 2 : operands.size() >= 2,
            dag,
            intersects ? "two sets" : "at least two sets");
        List<T> kept = new ArrayList<>(evaluate(operands.get(0)));
        Set<T> others = union(operands.subList(1, operands.size()));
        kept.removeIf(member -> others.contains(member) != intersects);
        yield kept;
      }
      case "shl", "trunc", "rotl", "rotr", "decimate" -> {
        require(
            operands.size() == 2 && operands.get(1) instanceof Value.Int,
            dag,
            "a set and a number");
        yield select(
            dag, new ArrayList<>(evaluate(operands.get(0))), ((Value.Int) operands.get(1)).value());
      }
      case "interleave" -> interleave(operands);
      case "sequence" -> sequence(dag, operands);
      default ->
          throw invalid(
              "'"
                  + operator
                  + "' is not a set operator"
                  + Suggestions.didYouMean(operator, OPERATORS));
    };
  }

  private List<T> select(Value.Dag dag, List<T> set, long count) {
    String operator = dag.operator().toString();
    if (operator.startsWith("rot")) {
      int distance = set.isEmpty() ? 0 : (int) (count % set.size());
      Collections.rotate(set, operator.equals("rotr") ? distance : -distance);
      return set;
    } else if (operator.equals("decimate")) {
      require(count > 0, dag, "a positive number");
      return IntStream.range(0, set.size()).filter(i -> i % count == 0).mapToObj(set::get).toList();
    }
    require(count >= 0, dag, "a number that is not negative");
    int cut = (int) Math.min(count, set.size());
    return operator.equals("shl") ? set.subList(cut, set.size()) : set.subList(0, cut);
  }

  private Set<T> interleave(List<Value> operands) {
    Deque<Iterator<T>> sources = new ArrayDeque<>();
    for (Value operand : operands) {
      sources.add(evaluate(operand).iterator());
    }
    Set<T> result = new LinkedHashSet<>();
    while (!sources.isEmpty()) {
      Iterator<T> source = sources.remove();
      if (source.hasNext()) {
        result.add(source.next());
        sources.add(source);
      }
    }
    return result;
  }

  private Set<T> sequence(Value.Dag dag, List<Value> operands) {
    require(
        (operands.size() == 3 || operands.size() == 4)
            && operands.get(0) instanceof Value.Text
            && operands.stream().skip(1).allMatch(Value.Int.class::isInstance),
        dag,
        "a format, a first and a last number, and perhaps a step");
    String format = ((Value.Text) operands.get(0)).text();
    long first = ((Value.Int) operands.get(1)).value();
    long last = ((Value.Int) operands.get(2)).value();
    long step = operands.size() == 4 ? ((Value.Int) operands.get(3)).value() : 1;
    require(
        Math.min(first, last) >= 0 && Math.max(first, last) <= LARGEST_INDEX,
        dag,
        "numbers from 0 to " + LARGEST_INDEX);
    require(step > 0, dag, "a positive step");
    Matcher conversion =
        Pattern.compile("((?:[^%]|%%)*+)%(0?)(\\d{0,2})([udixXo])((?:[^%]|%%)*+)").matcher(format);
    require(
        conversion.matches() || (first == last && !format.contains("%")),
        dag,
        "a format with one %u");
    Set<T> result = new LinkedHashSet<>();
    for (long i = 0; i <= Math.abs(last - first) / step; i++) {
      String name =
          format.contains("%")
              ? format(conversion, first <= last ? first + i * step : first - i * step)
              : format;
      result.addAll(
          meaning.apply(
              sets.records
                  .find(name)
                  .orElseThrow(
                      () -> invalid("no def is named '" + name + "', which " + dag + " needs"))));
    }
    return result;
  }

  private static String format(Matcher conversion, long number) {
    String digits =
        switch (conversion.group(4)) {
          case "x" -> Long.toHexString(number);
          case "X" -> Long.toHexString(number).toUpperCase(Locale.ROOT);
          case "o" -> Long.toOctalString(number);
          default -> Long.toString(number);
        };
    int padding = Math.max(0, Integer.parseInt("0" + conversion.group(3)) - digits.length());
    return conversion.group(1).replace("%%", "%")
        + (conversion.group(2).isEmpty() ? " " : "0").repeat(padding)
        + digits
        + conversion.group(5).replace("%%", "%");
  }

  private void require(boolean holds, Value.Dag dag, String operands) {
    if (!holds) {
      throw invalid("'" + dag.operator() + "' needs " + operands + ": " + FieldKind.quote(dag));
    }
  }

  private DiagnosticException invalid(String message) {
    return new DiagnosticException(owner.errorAt(field, "invalid-set", message));
  }
}
