package dev.jtblgen.lang;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Prints nested values without recursion, because the caller's stack may be small. */
final class ValueText {
  private ValueText() {}

  static String of(Value root) {
    return of(root, Integer.MAX_VALUE);
  }

  /** Stops once the text is longer than {@code enough}. */
  static String of(Value root, int enough) {
    StringBuilder text = new StringBuilder();
    Deque<Object> pending = new ArrayDeque<>();
    pending.push(root);
    while (!pending.isEmpty() && text.length() <= enough) {
      Object next = pending.pop();
      if (next instanceof Value.Bits bits) {
        text.append("{ ");
        for (int i = bits.width() - 1; i >= 0; i--) {
          text.append(bits.bits().get(i)).append(i > 0 ? ", " : "");
        }
        text.append(" }");
      } else if (next instanceof Value.ListValue list) {
        text.append('[');
        pending.push("]");
        pushSeparated(list.elements(), pending);
      } else if (next instanceof Value.Dag dag) {
        text.append('(');
        pending.push(")");
        pushSeparated(dag.arguments(), pending);
        pending.push(dag.arguments().isEmpty() ? "" : " ");
        pending.push(new Value.Argument(dag.operator(), dag.name()));
      } else if (next instanceof Value.Argument argument) {
        argument.name().ifPresent(name -> pending.push(":$" + name));
        pending.push(argument.value());
      } else {
        text.append(next);
      }
    }
    return text.toString();
  }

  private static void pushSeparated(List<?> items, Deque<Object> pending) {
    for (int i = items.size() - 1; i >= 0; i--) {
      pending.push(items.get(i));
      pending.push(i > 0 ? ", " : "");
    }
  }
}
