package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.BSWAP;
import static dev.jtblgen.mc.select.Operation.CTPOP;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SRA;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The expansions whose number of steps depends on the width, which the fixed tree of an {@code
 * Expansion} cannot express.
 */
final class BitRules {
  private final GraphBuilder graph;

  BitRules(GraphBuilder graph) {
    this.graph = graph;
  }

  /** Null if there is no such rule. */
  @Nullable GraphNode expand(GraphNode node) {
    if (node.type().isVector()) {
      return null;
    }
    int bits = node.type().bits();
    if (Integer.bitCount(bits) > 1 && (node.is(Operation.BITREVERSE) || node.is(BSWAP))) {
      // Swapping neighbours needs a power of two.
      ValueType wide = ValueType.integer(2 * Integer.highestOneBit(bits));
      GraphNode reversed =
          graph.apply(node.operation(), graph.resize(node.operand(0), wide, ZERO_EXTEND));
      return graph.resize(graph.apply(SRL, reversed, wide.bits() - bits), node.type(), ZERO_EXTEND);
    }
    return switch (node.operation()) {
      case BITREVERSE -> bits < Byte.SIZE ? null : reverseBits(node.operand(0));
      case BSWAP -> swapGroups(node.operand(0), Byte.SIZE, bits);
      case CTLZ -> countLeadingZeros(node.operand(0));
      case SIGN_EXTEND_INREG -> {
        int extra = bits - node.operand(1).type().bits();
        yield graph.apply(SRA, graph.apply(SHL, node.operand(0), extra), extra);
      }
      case UDIV -> divide(node.operand(0), node.operand(1));
      default -> null;
    };
  }

  /**
   * Whether the standard expansion would be wrong at this width: that of {@code ctpop} adds up
   * bytes, and that of {@code mulhu} multiplies halves. A {@code ctpop} of a type that is not held
   * is promoted first.
   */
  static boolean isOdd(GraphNode node, boolean isHeld) {
    int bits = node.type().bits();
    return !node.type().isVector()
        && (node.is(CTPOP)
            ? isHeld && bits > 1 && bits % Byte.SIZE != 0
            : node.is(Operation.MULHU) && bits % 2 != 0);
  }

  /** Takes a node that {@link #isOdd}. */
  GraphNode expandOdd(GraphNode node) {
    ValueType type = node.type();
    if (node.is(CTPOP)) {
      GraphNode count = graph.constant(type, 0);
      for (int bit = 0; bit < type.bits(); bit++) {
        count =
            graph.apply(ADD, count, graph.apply(AND, graph.apply(SRL, node.operand(0), bit), 1));
      }
      return count;
    }
    ValueType wide = ValueType.integer(2 * type.bits());
    GraphNode product =
        graph.apply(
            Operation.MUL,
            graph.resize(node.operand(0), wide, ZERO_EXTEND),
            graph.resize(node.operand(1), wide, ZERO_EXTEND));
    return graph.resize(graph.apply(SRL, product, type.bits()), type, ZERO_EXTEND);
  }

  private GraphNode reverseBits(GraphNode value) {
    return swapGroups(graph.apply(BSWAP, value), 1, Byte.SIZE);
  }

  /** Swaps neighbouring groups of {@code from} bits, then of twice as many, below {@code limit}. */
  private GraphNode swapGroups(GraphNode value, int from, int limit) {
    GraphNode result = value;
    BigInteger ones = GraphBuilder.unsigned(BigInteger.ONE.negate(), value.type().bits());
    for (int size = from; size < limit; size *= 2) {
      GraphNode evenGroups =
          graph.constant(
              value.type(), ones.divide(BigInteger.ONE.shiftLeft(size).add(BigInteger.ONE)));
      result =
          graph.apply(
              OR,
              graph.apply(SHL, graph.apply(AND, result, evenGroups), size),
              graph.apply(AND, graph.apply(SRL, result, size), evenGroups));
    }
    return result;
  }

  private GraphNode countLeadingZeros(GraphNode value) {
    GraphNode smeared = value;
    for (int shift = 1; shift < value.type().bits(); shift *= 2) {
      smeared = graph.apply(OR, smeared, graph.apply(SRL, smeared, shift));
    }
    return graph.apply(CTPOP, graph.not(smeared));
  }

  /**
   * Long division, a bit at a time. The remainder never exceeds the bits brought down so far, so
   * doubling it cannot overflow.
   */
  private GraphNode divide(GraphNode dividend, GraphNode divisor) {
    ValueType type = dividend.type();
    GraphNode quotient = graph.constant(type, 0);
    GraphNode remainder = quotient;
    for (int bit = type.bits() - 1; bit >= 0; bit--) {
      GraphNode next = graph.apply(AND, graph.apply(SRL, dividend, bit), 1);
      remainder = graph.apply(OR, graph.apply(SHL, remainder, 1), next);
      GraphNode fits = graph.compare(Condition.SETUGE, remainder, divisor);
      remainder = graph.select(fits, graph.apply(SUB, remainder, divisor), remainder);
      quotient =
          graph.apply(OR, quotient, graph.apply(SHL, graph.resize(fits, type, ZERO_EXTEND), bit));
    }
    return quotient;
  }
}
