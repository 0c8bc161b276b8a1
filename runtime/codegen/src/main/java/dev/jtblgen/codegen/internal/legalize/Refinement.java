package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Condition.SETEQ;
import static dev.jtblgen.mc.select.Condition.SETNE;
import static dev.jtblgen.mc.select.Condition.SETOEQ;
import static dev.jtblgen.mc.select.Condition.SETOLT;
import static dev.jtblgen.mc.select.Condition.SETULT;
import static dev.jtblgen.mc.select.Condition.SETUNE;
import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.ANY_EXTEND;
import static dev.jtblgen.mc.select.Operation.FADD;
import static dev.jtblgen.mc.select.Operation.FDIV;
import static dev.jtblgen.mc.select.Operation.FMUL;
import static dev.jtblgen.mc.select.Operation.FP_EXTEND;
import static dev.jtblgen.mc.select.Operation.FP_TO_SINT;
import static dev.jtblgen.mc.select.Operation.FRINT;
import static dev.jtblgen.mc.select.Operation.FSQRT;
import static dev.jtblgen.mc.select.Operation.FSUB;
import static dev.jtblgen.mc.select.Operation.MUL;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SIGN_EXTEND;
import static dev.jtblgen.mc.select.Operation.SINT_TO_FP;
import static dev.jtblgen.mc.select.Operation.SRA;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.XOR;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import java.util.function.UnaryOperator;

/**
 * The correctly rounded quotient and root of doubles, from unfused arithmetic and inexact float
 * division and roots. Two Newton steps bring a float's estimate within a few units of the last
 * place. The residual of that is small, so 64-bit integers give it exactly, and it settles the
 * rest.
 */
final class Refinement {
  private static final int FRACTION_BITS = 52;
  private static final int BIAS = 1023;
  private static final int NEWTON_STEPS = 2;

  /** The bits below the last place that rounding needs. */
  private static final int GUARD_BITS = 2;

  /** An even power of two that makes any subnormal number normal. */
  private static final int LIFT = 54;

  /** A finite number other than zero: a significand of 53 bits, and a power of two. */
  private record Unpacked(GraphNode significand, GraphNode exponent) {}

  private final GraphBuilder graph;
  private final FloatFormat format;

  Refinement(GraphBuilder graph) {
    this.graph = graph;
    this.format = new FloatFormat(graph, ValueType.F64);
  }

  GraphNode quotient(GraphNode x, GraphNode y) {
    Unpacked dividend = unpack(x);
    Unpacked divisor = unpack(y);
    GraphNode doubles = graph.compare(SETULT, dividend.significand(), divisor.significand());
    GraphNode b = toDouble(divisor.significand());
    GraphNode seed = graph.apply(FDIV, single(1), toSingle(b));
    GraphNode inverse = graph.node(FP_EXTEND, ValueType.F64, seed);
    for (int step = 0; step < NEWTON_STEPS; step++) {
      inverse = times(inverse, graph.apply(FSUB, number(2), times(b, inverse)));
    }
    GraphNode scaled =
        graph.apply(SHL, twiceIf(doubles, dividend.significand()), FRACTION_BITS + GUARD_BITS);
    GraphNode significand =
        settle(
            times(toDouble(dividend.significand(), doubles), inverse),
            guess -> graph.apply(SUB, scaled, graph.apply(MUL, guess, divisor.significand())),
            times(seed, single(Math.scalb(1f, Integer.SIZE - FRACTION_BITS))));
    GraphNode exponent =
        graph.apply(
            SUB,
            graph.apply(SUB, dividend.exponent(), divisor.exponent()),
            graph.resize(doubles, ValueType.I32, ZERO_EXTEND));
    GraphNode result =
        format.join(
            graph.apply(XOR, format.isNegative(x), format.isNegative(y)),
            format.round(significand, graph.apply(ADD, exponent, BIAS)));

    // With a zero, an infinity or a NaN, a product with the kind of 1 / y is the answer.
    GraphNode kind = format.zeroIf(format.isInfiniteOrNaN(y), graph.bitsOf(number(1)));
    kind = format.nanIf(graph.compare(SETUNE, y, y), format.infiniteIf(isZero(y), kind));
    return graph.select(
        graph.apply(OR, isSpecial(x), isSpecial(y)),
        times(x, format.join(format.isNegative(y), kind)),
        result);
  }

  GraphNode root(GraphNode x) {
    Unpacked square = unpack(x);
    GraphNode isOdd = graph.compare(SETNE, graph.apply(AND, square.exponent(), 1), 0);
    GraphNode a = toDouble(square.significand(), isOdd);
    GraphNode seed = graph.apply(FDIV, single(1), graph.apply(FSQRT, toSingle(a)));
    GraphNode inverse = graph.node(FP_EXTEND, ValueType.F64, seed);
    GraphNode half = times(a, number(0.5));
    for (int step = 0; step < NEWTON_STEPS; step++) {
      inverse =
          times(inverse, graph.apply(FSUB, number(1.5), times(times(half, inverse), inverse)));
    }
    GraphNode scaled =
        graph.apply(SHL, twiceIf(isOdd, square.significand()), FRACTION_BITS + 2 * GUARD_BITS);
    GraphNode significand =
        settle(
            times(a, inverse),
            guess -> graph.apply(SUB, scaled, graph.apply(MUL, guess, guess)),
            times(seed, single(Math.scalb(1f, Integer.SIZE - FRACTION_BITS - GUARD_BITS - 1))));
    GraphNode field = graph.apply(ADD, graph.apply(SRA, square.exponent(), 1), BIAS);
    GraphNode result = graph.bitcast(format.roundNormal(significand, field), ValueType.F64);
    return graph.select(
        graph.compare(SETOLT, x, number(0)),
        number(Double.NaN),
        graph.select(isSpecial(x), x, result));
  }

  /**
   * The significand of a result from 1 to 2, ready for rounding.
   *
   * @param residual is zero at the exact significand, and negative above it
   * @param slope by how much the guess is short for each unit of the residual's upper word
   */
  private GraphNode settle(GraphNode estimate, UnaryOperator<GraphNode> residual, GraphNode slope) {
    // An estimate that strays out of the range is still close, because the bits are in order.
    GraphNode guess =
        graph.apply(
            SHL,
            graph.apply(SUB, graph.bitsOf(estimate), (BIAS - 1L) << FRACTION_BITS),
            GUARD_BITS);
    GraphNode upper =
        graph.resize(
            graph.apply(SRA, residual.apply(guess), Integer.SIZE), ValueType.I32, ANY_EXTEND);
    GraphNode shortfall =
        graph.apply(FRINT, times(graph.node(SINT_TO_FP, ValueType.F32, upper), slope));
    GraphNode nearest =
        graph.apply(
            ADD,
            guess,
            graph.resize(
                graph.node(FP_TO_SINT, ValueType.I32, shortfall), ValueType.I64, SIGN_EXTEND));
    GraphNode rest = residual.apply(nearest);
    GraphNode floor = graph.apply(ADD, nearest, graph.apply(SRA, rest, Long.SIZE - 1));
    return graph.apply(
        OR,
        graph.apply(SHL, floor, Long.SIZE - 2 - FRACTION_BITS - GUARD_BITS),
        graph.resize(graph.compare(SETNE, rest, 0), ValueType.I64, ZERO_EXTEND));
  }

  private Unpacked unpack(GraphNode value) {
    GraphNode isSmall = graph.compare(SETEQ, format.field(value), 1);
    GraphNode normal = graph.select(isSmall, times(value, number(Math.scalb(1.0, LIFT))), value);
    GraphNode bias =
        graph.select(
            isSmall,
            graph.constant(ValueType.I32, BIAS + LIFT),
            graph.constant(ValueType.I32, BIAS));
    return new Unpacked(format.significand(normal), graph.apply(SUB, format.field(normal), bias));
  }

  /** From 1 to 2. */
  private GraphNode toDouble(GraphNode significand) {
    return graph.bitcast(
        graph.apply(ADD, significand, (BIAS - 1L) << FRACTION_BITS), ValueType.F64);
  }

  private GraphNode toDouble(GraphNode significand, GraphNode doubles) {
    return twiceIf(doubles, toDouble(significand));
  }

  /** Cuts a number from 1 to 4 short. */
  private GraphNode toSingle(GraphNode value) {
    GraphNode low =
        graph.resize(
            graph.apply(SRL, graph.bitsOf(value), FRACTION_BITS - 23), ValueType.I32, ANY_EXTEND);
    return graph.bitcast(graph.apply(SUB, low, (BIAS - 127L) << 23), ValueType.F32);
  }

  private GraphNode twiceIf(GraphNode condition, GraphNode value) {
    GraphNode twice =
        value.type().isFloat() ? graph.apply(FADD, value, value) : graph.apply(SHL, value, 1);
    return graph.select(condition, twice, value);
  }

  private GraphNode isZero(GraphNode value) {
    return graph.compare(SETOEQ, value, number(0));
  }

  private GraphNode isSpecial(GraphNode value) {
    return graph.apply(OR, isZero(value), format.isInfiniteOrNaN(value));
  }

  private GraphNode times(GraphNode left, GraphNode right) {
    return graph.apply(FMUL, left, right);
  }

  private GraphNode number(double value) {
    return graph.constant(ValueType.F64, Double.doubleToLongBits(value));
  }

  private GraphNode single(float value) {
    return graph.constant(ValueType.F32, Float.floatToIntBits(value));
  }
}
