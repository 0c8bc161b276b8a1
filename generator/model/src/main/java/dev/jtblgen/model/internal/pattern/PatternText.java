package dev.jtblgen.model.internal.pattern;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.RecordNames;
import java.util.List;

/** Quotes a pattern as it was written, but with no {@code anonymous_N} in it. */
public final class PatternText {
  private PatternText() {}

  public static String of(Value value, RecordNames names) {
    if (value instanceof Value.Def def) {
      Definition record = def.definition();
      // An unnamed fragment reads best as what it narrows; its predicate is in the code below.
      if (RecordNames.isCounted(record) && record.isSubclassOf("PatFrags")) {
        List<Value.Dag> fragments = record.getDags("Fragments");
        if (fragments.size() == 1) {
          boolean isLeaf = record.getDag("Operands").arguments().isEmpty();
          return of(isLeaf ? fragments.get(0) : fragments.get(0).operator(), names);
        }
      }
      return names.display(record);
    }
    if (value instanceof Value.Dag dag) {
      String arguments =
          dag.arguments().stream().map(argument -> of(argument, names)).collect(joining(", "));
      return "("
          + of(dag.operator(), names)
          + dag.name().map(name -> ":$" + name).orElse("")
          + (arguments.isEmpty() ? "" : " " + arguments)
          + ")";
    }
    return value.toString();
  }

  static String of(Value.Argument argument, RecordNames names) {
    String name = argument.name().map(each -> "$" + each).orElse("");
    if (argument.value() instanceof Value.Unset && !name.isEmpty()) {
      return name;
    }
    return of(argument.value(), names) + (name.isEmpty() ? "" : ":" + name);
  }
}
