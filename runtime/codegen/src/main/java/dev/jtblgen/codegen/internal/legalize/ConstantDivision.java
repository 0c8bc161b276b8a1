package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.MULHS;
import static dev.jtblgen.mc.select.Operation.MULHU;
import static dev.jtblgen.mc.select.Operation.SDIV;
import static dev.jtblgen.mc.select.Operation.SRA;
import static dev.jtblgen.mc.select.Operation.SREM;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.UDIV;
import static dev.jtblgen.mc.select.Operation.UREM;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Divides by a constant with the high half of a product, by the method of Granlund and Montgomery,
 * "Division by Invariant Integers using Multiplication".
 */
final class ConstantDivision {
  private final Legalizer graph;
  private final GraphNode dividend;
  private final int bits;

  private ConstantDivision(Legalizer graph, GraphNode dividend) {
    this.graph = graph;
    this.dividend = dividend;
    this.bits = dividend.type().bits();
  }

  /** Whether this is a quotient or a remainder by a constant other than zero. */
  static boolean matches(GraphNode node) {
    return (node.is(SDIV) || node.is(SREM) || node.is(UDIV) || node.is(UREM))
        && node.operand(1).is(Operation.CONSTANT)
        && !node.operand(1).isConstant(0);
  }

  /** Null if the target has no instruction for the product. */
  static @Nullable GraphNode rewrite(Legalizer graph, GraphNode node) {
    boolean isSigned = node.is(SDIV) || node.is(SREM);
    GraphNode dividend = node.operand(0);
    GraphNode divisor = node.operand(1);
    GraphNode product =
        new GraphNode(isSigned ? MULHS : MULHU, node.type(), Detail.NONE, node.operands());
    if (!graph.isLegal(graph.place(product))) {
      return null;
    }
    ConstantDivision division = new ConstantDivision(graph, dividend);
    GraphNode quotient =
        isSigned ? division.signed(divisor.number()) : division.unsigned(divisor.asValue().bits());
    return node.is(SDIV) || node.is(UDIV)
        ? quotient
        : graph.apply(SUB, dividend, graph.apply(Operation.MUL, quotient, divisor));
  }

  /** Powers of two have been folded to shifts. */
  private GraphNode unsigned(BigInteger divisor) {
    for (int dropped : new int[] {0, divisor.getLowestSetBit()}) {
      BigInteger rest = divisor.shiftRight(dropped);
      int shift = leastShift(rest, dropped);
      BigInteger factor = reciprocal(rest, shift);
      if (factor.bitLength() <= bits) {
        return graph.apply(SRL, high(MULHU, graph.apply(SRL, dividend, dropped), factor), shift);
      }
    }
    // The factor has one bit too many, which stands for adding the dividend; halving first keeps
    // that sum from overflowing.
    int shift = divisor.bitLength();
    GraphNode part = high(MULHU, dividend, reciprocal(divisor, shift));
    GraphNode half = graph.apply(SRL, graph.apply(SUB, dividend, part), 1);
    return graph.apply(SRL, graph.apply(ADD, half, part), shift - 1);
  }

  private GraphNode signed(BigInteger divisor) {
    if (divisor.signum() < 0) {
      return graph.apply(SUB, graph.constant(dividend.type(), 0), signed(divisor.negate()));
    }
    if (divisor.equals(BigInteger.ONE)) {
      return dividend;
    }
    if (divisor.bitCount() == 1) {
      int power = divisor.getLowestSetBit();
      GraphNode bias = graph.apply(SRL, graph.apply(SRA, dividend, bits - 1), bits - power);
      return graph.apply(SRA, graph.apply(ADD, dividend, bias), power);
    }
    int shift = leastShift(divisor, 1);
    BigInteger factor = reciprocal(divisor, shift);
    GraphNode product = high(MULHS, dividend, factor);
    if (factor.testBit(bits - 1)) {
      product = graph.apply(ADD, product, dividend);
    }
    return graph.apply(ADD, graph.apply(SRA, product, shift), graph.apply(SRL, dividend, bits - 1));
  }

  /** The least shift at which the reciprocal is exact for dividends with so many bits to spare. */
  private int leastShift(BigInteger divisor, int spareBits) {
    for (int shift = 0; ; shift++) {
      BigInteger excess =
          reciprocal(divisor, shift).multiply(divisor).subtract(power(bits + shift));
      if (excess.compareTo(power(shift + spareBits)) <= 0) {
        return shift;
      }
    }
  }

  /** Rounded up: the divisor is no power of two. */
  private BigInteger reciprocal(BigInteger divisor, int shift) {
    return power(bits + shift).divide(divisor).add(BigInteger.ONE);
  }

  private GraphNode high(Operation multiply, GraphNode value, BigInteger factor) {
    return graph.apply(multiply, value, graph.constant(value.type(), factor));
  }

  private static BigInteger power(int exponent) {
    return BigInteger.ONE.shiftLeft(exponent);
  }
}
