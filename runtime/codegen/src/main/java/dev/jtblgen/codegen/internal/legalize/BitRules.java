package dev.jtblgen.codegen.internal.legalize;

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
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The expansions that repeat a step as often as the width needs, which a fixed tree cannot say. */
final class BitRules {
  private final GraphBuilder graph;

  BitRules(GraphBuilder graph) {
    this.graph = graph;
  }

  /** Null if there is no such rule. Some need a width that is a power of two. */
  @Nullable GraphNode expand(GraphNode node) {
    int bits = node.type().bits();
    boolean isOdd = Integer.bitCount(bits) != 1;
    return switch (node.operation()) {
      case BITREVERSE -> isOdd || bits < Byte.SIZE ? null : reverseBits(node.operand(0));
      case BSWAP -> isOdd ? null : swapGroups(node.operand(0), Byte.SIZE, bits);
      case CTLZ -> countLeadingZeros(node.operand(0));
      case SIGN_EXTEND_INREG -> {
        int extra = bits - node.operand(1).type().bits();
        yield graph.apply(SRA, graph.apply(SHL, node.operand(0), extra), extra);
      }
      case UDIV -> divide(node.operand(0), node.operand(1));
      default -> null;
    };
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
