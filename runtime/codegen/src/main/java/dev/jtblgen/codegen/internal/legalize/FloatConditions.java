package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds a comparison of floats from those that a machine has. A condition is a set of the four
 * outcomes, which are equal, greater, less and unordered; so others are unions and intersections.
 */
final class FloatConditions {
  private static final int ALL_OUTCOMES = 0b1111;

  private final GraphBuilder graph;
  private final Function<GraphNode, @Nullable GraphNode> direct;

  /** {@code direct} gives the value of a comparison, if one instruction decides it. */
  FloatConditions(GraphBuilder graph, Function<GraphNode, @Nullable GraphNode> direct) {
    this.graph = graph;
    this.direct = direct;
  }

  /** Null if the machine's comparisons do not tell enough outcomes apart. */
  @Nullable GraphNode combine(GraphNode comparison) {
    Map<Integer, Supplier<GraphNode>> known = new LinkedHashMap<>();
    for (int outcomes = 1; outcomes < ALL_OUTCOMES; outcomes++) {
      Condition each = Condition.ofOutcomes(outcomes);
      List<GraphNode> operands =
          List.of(comparison.operand(0), comparison.operand(1), graph.condition(each));
      GraphNode value =
          direct.apply(new GraphNode(Operation.SETCC, ValueType.I1, Detail.NONE, operands));
      if (value != null) {
        known.put(outcomes, () -> value);
      }
    }
    Condition condition = comparison.operand(2).condition();
    int wanted = condition.outcomes();
    int count = 0;
    while (!known.containsKey(wanted) && known.size() > count) {
      count = known.size();
      Map<Integer, Supplier<GraphNode>> before = new LinkedHashMap<>(known);
      before.forEach(
          (left, first) ->
              before.forEach(
                  (right, second) -> {
                    known.putIfAbsent(
                        left & right, () -> graph.apply(Operation.AND, first.get(), second.get()));
                    known.putIfAbsent(
                        left | right, () -> graph.apply(Operation.OR, first.get(), second.get()));
                  }));
    }
    Supplier<GraphNode> found = known.get(wanted);
    // A condition with no prefix is undefined for NaNs, so it is left to the expansions.
    return found == null || Condition.ofOutcomes(wanted) != condition ? null : found.get();
  }
}
