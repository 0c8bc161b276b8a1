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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a comparison of floats from those that a machine has. A condition is a set of the four
 * outcomes, which are equal, greater, less and unordered; so others are unions and intersections.
 */
final class FloatConditions {
  /** Each stands at one less than the number that has a bit for each of its outcomes. */
  private static final List<Condition> BY_OUTCOMES =
      Stream.of("OEQ OGT OGE OLT OLE ONE O UO UEQ UGT UGE ULT ULE UNE".split(" "))
          .map(name -> Condition.valueOf("SET" + name))
          .toList();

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
    for (Condition each : BY_OUTCOMES) {
      List<GraphNode> operands =
          List.of(comparison.operand(0), comparison.operand(1), graph.condition(each));
      GraphNode value =
          direct.apply(new GraphNode(Operation.SETCC, ValueType.I1, Detail.NONE, operands));
      if (value != null) {
        known.put(outcomesOf(each), () -> value);
      }
    }
    int wanted = outcomesOf(comparison.operand(2).condition());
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
    return found == null || wanted == 0 ? null : found.get();
  }

  private static int outcomesOf(Condition condition) {
    return BY_OUTCOMES.indexOf(condition) + 1;
  }
}
