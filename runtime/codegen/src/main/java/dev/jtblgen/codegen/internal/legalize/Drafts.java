package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.KnownBits;
import dev.jtblgen.mc.select.Operation;
import org.jspecify.annotations.Nullable;

/**
 * Candidate nodes whose cost is estimated before they are built. A draft is built only if a pattern
 * covers it, and is not combined again, so no rule can undo another rule or an expansion.
 */
final class Drafts {
  private final Legalizer graph;
  private final Costs costs;

  Drafts(Legalizer graph, Costs costs) {
    this.graph = graph;
    this.costs = costs;
  }

  /** The amount of a shift by a constant that is in range; else -1. */
  static int amountOf(GraphNode node, Operation shift) {
    if (!node.is(shift) || !node.operand(1).is(Operation.CONSTANT)) {
      return -1;
    }
    long amount = node.operand(1).value();
    return amount >= 0 && amount < node.type().bits() ? (int) amount : -1;
  }

  /** Whether a node is this operation, with a constant on the right. */
  static boolean hasConstant(GraphNode node, Operation operation) {
    return node.is(operation) && node.operand(1).is(Operation.CONSTANT);
  }

  /** The constant on the right, without a sign. */
  static long constantOf(GraphNode node) {
    return node.operand(1).value() & KnownBits.mask(node.type().bits());
  }

  GraphNode of(Operation operation, GraphNode left, GraphNode right) {
    return graph.place(new GraphNode(operation, left.type(), Detail.NONE, left, right));
  }

  GraphNode of(Operation operation, GraphNode left, long right) {
    return of(operation, left, graph.constant(left.type(), right));
  }

  int cost(GraphNode node, GraphNode... inner) {
    return costs.of(graph.place(node), inner);
  }

  /** What is saved if an operand that is already built loses this use. */
  int savingOf(GraphNode operand) {
    return operand.isShared() || operand.isLeaf() ? 0 : costs.of(operand);
  }

  /** Builds a draft whose operands are built; null if no pattern covers it. */
  @Nullable GraphNode build(GraphNode draft) {
    return graph.isLegal(graph.place(draft)) ? graph.share(draft) : null;
  }

  /** Builds {@code (value first a) second b}, if that costs less than {@code limit}. */
  @Nullable GraphNode twoSteps(
      GraphNode value, Operation first, long a, Operation second, long b, int limit) {
    boolean hasFirst = a != 0 || !first.isShift();
    boolean hasSecond = b != 0 || !second.isShift();
    if (!hasFirst && !hasSecond) {
      return value;
    }
    if (!hasFirst || !hasSecond) {
      GraphNode only = hasFirst ? of(first, value, a) : of(second, value, b);
      return cost(only) < Math.min(limit, Costs.UNCOVERED) ? build(only) : null;
    }
    GraphNode inner = of(first, value, a);
    if (cost(inner) >= Costs.UNCOVERED
        || cost(of(second, inner, b), inner) >= Math.min(limit, Costs.UNCOVERED)) {
      return null;
    }
    GraphNode built = build(inner);
    return built == null ? null : build(of(second, built, b));
  }
}
