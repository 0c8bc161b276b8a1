package dev.jtblgen.codegen.internal.pack;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Lowers each {@code build_vector} in the cheapest way, once it is known where its lanes are. Each
 * vector is built once, as soon as its lanes exist, and so never inside a loop that its lanes are
 * outside of.
 */
final class BuildVectorLowering {
  /** The bits for each lane in the mask of a {@code vector_shuffle}. */
  private static final int MASK_BITS = 4;

  private final Legalizer graph;
  private final Schedule schedule;
  private final Map<List<GraphNode>, GraphNode> known = new HashMap<>();
  private final List<GraphNode> made = new ArrayList<>();

  private BuildVectorLowering(Legalizer graph, Schedule schedule) {
    this.graph = graph;
    this.schedule = schedule;
  }

  static void run(Legalizer graph, Schedule schedule, Set<GraphNode> live) {
    BuildVectorLowering lowering = new BuildVectorLowering(graph, schedule);
    for (GraphNode node : schedule.nodes()) {
      if (live.contains(node)) {
        node.replaceOperands(
            operand ->
                operand.is(Operation.BUILD_VECTOR)
                    ? lowering.known.computeIfAbsent(operand.operands(), lowering::gather)
                    : operand);
      }
    }
    schedule.commit();
  }

  private GraphNode gather(List<GraphNode> lanes) {
    made.clear();
    GraphNode result = fromSharedSources(lanes);
    if (result == null || !made.stream().allMatch(graph::isLegal)) {
      made.clear();
      result = GraphNode.vectorOf(lanes);
      made.add(result);
    }
    made.removeIf(GraphNode::isLeaf);
    schedule.addAfter(lanes.stream().mapToInt(schedule::placeOf).max().orElseThrow(), made);
    return result;
  }

  /** Blends the sources that give several lanes, and inserts the rest. Null if there are none. */
  private @Nullable GraphNode fromSharedSources(List<GraphNode> lanes) {
    ValueType type = lanes.get(0).type().times(lanes.size());
    Map<Object, BitSet> sources = new LinkedHashMap<>();
    for (int index = 0; index < lanes.size(); index++) {
      sources.computeIfAbsent(sourceOf(lanes.get(index)), key -> new BitSet()).set(index);
    }
    GraphNode result = null;
    BitSet lone = new BitSet();
    for (BitSet taken : sources.values()) {
      if (taken.cardinality() == 1) {
        lone.or(taken);
      } else {
        GraphNode part = spread(type, lanes, taken);
        result = result == null ? part : blend(taken, part, result);
      }
    }
    for (int at = lone.nextSetBit(0); at >= 0 && result != null; at = lone.nextSetBit(at + 1)) {
      GraphNode index = graph.constant(ValueType.I32, at);
      result = make(Operation.INSERT_VECTOR_ELT, type, result, lanes.get(at), index);
    }
    return result;
  }

  /** Constants count as one source. */
  static Object sourceOf(GraphNode lane) {
    if (lane.isNumber()) {
      return lane.operation();
    }
    return isElement(lane) ? lane.operand(0) : lane;
  }

  static boolean isElement(GraphNode lane) {
    return lane.is(Operation.EXTRACT_VECTOR_ELT);
  }

  /** A vector that is right in the lanes {@code taken}, which have one source. */
  private GraphNode spread(ValueType type, List<GraphNode> lanes, BitSet taken) {
    GraphNode first = lanes.get(taken.nextSetBit(0));
    if (first.isNumber()) {
      return constant(type, at -> (taken.get(at) ? lanes.get(at) : first).number());
    }
    if (!isElement(first)) {
      return make(Operation.SPLAT_VECTOR, type, first);
    }
    GraphNode source = first.operand(0);
    long mask = 0;
    boolean isInPlace = source.hasType(type);
    for (int at = taken.nextSetBit(0); at >= 0; at = taken.nextSetBit(at + 1)) {
      long from = lanes.get(at).operand(1).value();
      isInPlace &= from == at;
      mask |= from << (MASK_BITS * at);
    }
    return isInPlace ? source : make(Operation.VECTOR_SHUFFLE, type, source, maskOf(type, mask));
  }

  private GraphNode maskOf(ValueType type, long mask) {
    boolean fitsWord = type.lanes() * MASK_BITS <= Integer.SIZE;
    return graph.constant(fitsWord ? ValueType.I32 : ValueType.I64, mask);
  }

  private GraphNode blend(BitSet taken, GraphNode where, GraphNode elsewhere) {
    ValueType truths = ValueType.I1.times(where.type().lanes());
    GraphNode test = constant(truths, at -> taken.get(at) ? BigInteger.ONE : BigInteger.ZERO);
    return make(Operation.VSELECT, where.type(), test, where, elsewhere);
  }

  private GraphNode constant(ValueType type, IntFunction<BigInteger> lane) {
    int width = type.element().bits();
    BigInteger bits = BigInteger.ZERO;
    for (int at = 0; at < type.lanes(); at++) {
      bits = bits.or(GraphBuilder.unsigned(lane.apply(at), width).shiftLeft(at * width));
    }
    GraphNode leaf = graph.constant(type, bits);
    made.add(leaf);
    return leaf;
  }

  private GraphNode make(Operation operation, ValueType type, GraphNode... operands) {
    GraphNode node = new GraphNode(operation, type, Detail.NONE, operands);
    made.add(node);
    return node;
  }
}
