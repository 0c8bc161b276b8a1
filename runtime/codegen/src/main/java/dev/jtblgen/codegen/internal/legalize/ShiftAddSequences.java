package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SUB;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds shifts and multiplications from shorter shifts and additions, for a machine that shifts
 * only by some amounts or cannot multiply.
 */
final class ShiftAddSequences {
  /** A product with more terms than this is better left to a routine. */
  private static final int MOST_CHEAP_TERMS = 6;

  private final Legalizer graph;
  private final boolean mayBeLong;

  ShiftAddSequences(Legalizer graph, boolean mayBeLong) {
    this.graph = graph;
    this.mayBeLong = mayBeLong;
  }

  /** Takes a node of a legal type. Null if there is no such rule. */
  @Nullable GraphNode expand(GraphNode node) {
    if (node.type().lanes() > 1 || node.type().bits() < Byte.SIZE) {
      return null;
    }
    return switch (node.operation()) {
      case SHL, SRA, SRL -> shift(node.operation(), node.operand(0), node.operand(1));
      case MUL -> multiply(node.operand(0), node.operand(1));
      default -> null;
    };
  }

  private @Nullable GraphNode shift(Operation operation, GraphNode value, GraphNode amount) {
    int bits = value.type().bits();
    if (operation != SHL && !isNative(operation, value, 1)) {
      return null;
    }
    if (amount.isNumber()) {
      return shift(operation, value, (int) Math.min(bits, amount.value() & Integer.MAX_VALUE));
    }
    if (!mayBeLong) {
      return null;
    }
    GraphNode result = value;
    for (int step = 1; step < bits; step *= 2) {
      GraphNode isSet = graph.compare(Condition.SETNE, graph.apply(AND, amount, step), 0);
      result = graph.select(isSet, shift(operation, result, step), result);
    }
    return result;
  }

  private GraphNode shift(Operation operation, GraphNode value, int amount) {
    GraphNode result = value;
    int left = amount;
    while (left > 0) {
      int step = left;
      while (step > 1 && !isNative(operation, result, step)) {
        step--;
      }
      result =
          isNative(operation, result, step)
              ? graph.apply(operation, result, step)
              : graph.apply(ADD, result, result);
      left -= step;
    }
    return result;
  }

  private boolean isNative(Operation operation, GraphNode value, int amount) {
    List<GraphNode> operands = List.of(value, graph.constant(value.type(), amount));
    return graph.isLegal(new GraphNode(operation, value.type(), Detail.NONE, operands));
  }

  /** A product of several words by a small constant next to a power of two; else null. */
  @Nullable GraphNode multiplyWide(GraphNode node) {
    GraphNode factor = node.operand(1);
    return factor.isNumber() && factor.number().bitLength() <= Byte.SIZE && !graph.prefersSize()
        ? byTerms(node.operand(0), factor.number(), 2)
        : null;
  }

  /**
   * Uses the factor's non-adjacent form, whose terms are where it differs from three times itself.
   */
  private @Nullable GraphNode byTerms(GraphNode value, BigInteger factor, int most) {
    BigInteger thrice = factor.multiply(BigInteger.valueOf(3));
    BigInteger terms = GraphBuilder.unsigned(thrice.xor(factor).shiftRight(1), value.type().bits());
    return terms.bitCount() <= most ? sumOfTerms(value, terms, thrice.shiftRight(1)) : null;
  }

  private @Nullable GraphNode multiply(GraphNode value, GraphNode factor) {
    if (factor.isNumber()) {
      int most = graph.prefersSize() ? 2 : MOST_CHEAP_TERMS;
      return byTerms(value, factor.number(), mayBeLong ? Integer.MAX_VALUE : most);
    }
    if (!mayBeLong) {
      return null;
    }
    GraphNode sum = graph.constant(value.type(), 0);
    GraphNode shifted = value;
    for (int bit = 0; bit < value.type().bits(); bit++) {
      GraphNode mask = graph.constant(value.type(), BigInteger.ONE.shiftLeft(bit));
      GraphNode isSet = graph.compare(Condition.SETNE, graph.apply(AND, factor, mask), 0);
      sum = graph.select(isSet, graph.apply(ADD, sum, shifted), sum);
      shifted = graph.apply(SHL, shifted, 1);
    }
    return sum;
  }

  /** Horner's rule, so that each shift covers only the gap to the next term. */
  private GraphNode sumOfTerms(GraphNode value, BigInteger terms, BigInteger added) {
    GraphNode sum = graph.constant(value.type(), 0);
    int last = terms.bitLength();
    for (int bit = last - 1; bit >= 0; bit--) {
      if (terms.testBit(bit)) {
        sum = graph.apply(added.testBit(bit) ? ADD : SUB, graph.apply(SHL, sum, last - bit), value);
        last = bit;
      }
    }
    return graph.apply(SHL, sum, last);
  }
}
