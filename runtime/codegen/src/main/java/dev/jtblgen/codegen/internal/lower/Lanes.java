package dev.jtblgen.codegen.internal.lower;

import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Operations on the scalars of a vector. */
public final class Lanes {
  private Lanes() {}

  /** Makes each of {@code count} lanes from its number. */
  static List<GraphNode> each(int count, IntFunction<GraphNode> lane) {
    List<GraphNode> lanes = new ArrayList<>(count);
    for (int index = 0; index < count; index++) {
      lanes.add(lane.apply(index));
    }
    return lanes;
  }

  /** The elements of a vector node; a scalar has itself. */
  public static List<GraphNode> of(GraphBuilder graph, GraphNode value) {
    ValueType type = value.type();
    if (!type.isVector()) {
      return List.of(value);
    }
    return each(
        type.lanes(),
        lane ->
            graph.node(
                Operation.EXTRACT_VECTOR_ELT,
                type.element(),
                value,
                graph.constant(ValueType.I32, lane)));
  }

  /** One node for lanes whose vector type is legal. */
  static GraphNode join(GraphBuilder graph, List<GraphNode> lanes) {
    return lanes.size() == 1 ? lanes.get(0) : graph.build(GraphNode.vectorOf(lanes));
  }

  /** Applies {@code operation} to each lane. A scalar operand serves every lane. */
  static List<GraphNode> map(
      List<List<GraphNode>> operands, Function<GraphNode[], GraphNode> operation) {
    int count = operands.isEmpty() ? 1 : 0;
    for (int at = 0; at < operands.size(); at++) {
      count = Math.max(count, operands.get(at).size());
    }
    return count == 1
        ? List.of(operation.apply(lane(operands, 0)))
        : each(count, lane -> operation.apply(lane(operands, lane)));
  }

  private static GraphNode[] lane(List<List<GraphNode>> operands, int lane) {
    GraphNode[] nodes = new GraphNode[operands.size()];
    for (int at = 0; at < nodes.length; at++) {
      List<GraphNode> operand = operands.get(at);
      nodes[at] = operand.get(operand.size() == 1 ? 0 : lane);
    }
    return nodes;
  }

  /** Reads the bits of some lanes as lanes of another type, as a store and a load would. */
  static List<GraphNode> bitcast(GraphBuilder graph, List<GraphNode> lanes, List<ValueType> types) {
    return graph.inMemoryOrder(regroup(graph, graph.inMemoryOrder(lanes), types));
  }

  /** The same where both lists have their lowest bits first. */
  private static List<GraphNode> regroup(
      GraphBuilder graph, List<GraphNode> lanes, List<ValueType> types) {
    ValueType type = types.get(0);
    int sourceBits = lanes.get(0).type().bits();
    ValueType integer = ValueType.integer(type.bits());
    return each(
        types.size(),
        index -> {
          long start = (long) index * type.bits();
          GraphNode result = graph.constant(integer, 0);
          for (long lane = start / sourceBits; lane * sourceBits < start + type.bits(); lane++) {
            long shift = lane * sourceBits - start;
            GraphNode bits =
                graph.apply(SRL, graph.bitsOf(lanes.get((int) lane)), Math.max(0, -shift));
            bits = graph.apply(SHL, graph.resize(bits, integer, ZERO_EXTEND), Math.max(0, shift));
            result = graph.apply(OR, result, bits);
          }
          return graph.bitcast(result, type);
        });
  }

  /** Whether an index that is known only at run time is {@code lane}. */
  static GraphNode isLane(GraphBuilder graph, GraphNode index, int lane) {
    boolean isInRange = index.type().bits() >= Integer.SIZE || lane >> index.type().bits() == 0;
    return isInRange
        ? graph.compare(Condition.SETEQ, index, lane)
        : graph.constant(ValueType.I1, 0);
  }

  /** The lane at {@code index}, or {@code otherwise} if there is none. */
  static GraphNode choose(
      GraphBuilder graph, List<GraphNode> lanes, GraphNode index, GraphNode otherwise) {
    GraphNode result = otherwise;
    for (int lane = 0; lane < lanes.size(); lane++) {
      result = graph.select(isLane(graph, index, lane), lanes.get(lane), result);
    }
    return result;
  }
}
