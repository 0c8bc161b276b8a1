package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Condition.SETEQ;
import static dev.jtblgen.mc.select.Condition.SETNE;
import static dev.jtblgen.mc.select.Condition.SETOEQ;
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

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The correctly rounded quotient and root of floats and doubles, from unfused arithmetic and the
 * estimates of td/jtblgen/Estimates.td. For a double, two Newton steps bring a float's estimate
 * within a few units of the last place. The residual of such a guess is small, so one word of
 * integer arithmetic gives it exactly, and it settles the rest.
 *
 * <p>No float operation here meets a subnormal float, so the results hold where those are flushed.
 */
final class EstimateRefinement {
  private static final int NEWTON_STEPS = 2;

  /** The bits below the last place that rounding needs, besides a sticky one. */
  private static final int GUARD_BITS = 1;

  /** An even power of two that makes any subnormal double normal. */
  private static final int LIFT = 54;

  /** A finite number other than zero: a significand with its leading one, and a power of two. */
  private record Unpacked(GraphNode significand, GraphNode exponent) {}

  private final Legalizer graph;
  private final ValueType type;
  private final FloatFormat format;
  private final int fractionBits;
  private final int bias;

  /** The bits of a residual below its upper 32. */
  private final int lowBits;

  private EstimateRefinement(Legalizer graph, ValueType type) {
    this.graph = graph;
    this.type = type;
    this.format = new FloatFormat(graph, type);
    this.fractionBits = format.fractionBits();
    this.bias = format.bias();
    this.lowBits = type.bits() - Integer.SIZE;
  }

  /** Takes an {@code fdiv} or an {@code fsqrt}. Null if there is nothing to start from. */
  static @Nullable GraphNode expand(Legalizer graph, GraphNode node) {
    boolean isFloat = node.hasType(ValueType.F32);
    if (isFloat ? !hasEstimate(graph, node.operation()) : !node.hasType(ValueType.F64)) {
      return null;
    }
    EstimateRefinement rule = new EstimateRefinement(graph, node.type());
    if (isFloat && node.detail() == Detail.Plain.ALLOWS_ESTIMATE) {
      return rule.estimate(node.operation(), node.operands().toArray(GraphNode[]::new));
    }
    return node.is(FDIV)
        ? rule.quotient(node.operand(0), node.operand(1))
        : rule.root(node.operand(0));
  }

  private static Detail estimateOf(Operation operation) {
    return new Detail.Name(operation == FDIV ? "fdiv_estimate" : "fsqrt_estimate", false);
  }

  private static boolean hasEstimate(Legalizer graph, Operation operation) {
    GraphNode any = GraphNode.opaque(ValueType.F32);
    List<GraphNode> operands = operation == FDIV ? List.of(any, any) : List.of(any);
    return graph.isLegal(
        new GraphNode(Operation.NAMED, ValueType.F32, estimateOf(operation), operands));
  }

  /** On floats. A target without estimates may still have the exact operation. */
  private GraphNode estimate(Operation operation, GraphNode... operands) {
    return hasEstimate(graph, operation)
        ? graph.node(Operation.NAMED, ValueType.F32, estimateOf(operation), operands)
        : graph.apply(operation, operands);
  }

  private GraphNode quotient(GraphNode x, GraphNode y) {
    Unpacked dividend = unpack(x);
    Unpacked divisor = unpack(y);
    GraphNode doubles = graph.compare(SETULT, dividend.significand(), divisor.significand());
    GraphNode b = toNumber(divisor.significand());
    GraphNode seed = estimate(FDIV, single(1), toSingle(b));
    GraphNode inverse = improve(seed, it -> graph.apply(FSUB, number(2), times(b, it)));
    GraphNode scaled =
        graph.apply(SHL, twiceIf(doubles, dividend.significand()), fractionBits + GUARD_BITS);
    GraphNode significand =
        settle(
            times(twiceIf(doubles, toNumber(dividend.significand())), inverse),
            guess -> graph.apply(SUB, scaled, graph.apply(MUL, guess, divisor.significand())),
            times(seed, single(Math.scalb(1f, lowBits - fractionBits))));
    GraphNode exponent =
        graph.apply(
            SUB,
            graph.apply(SUB, dividend.exponent(), divisor.exponent()),
            graph.resize(doubles, ValueType.I32, ZERO_EXTEND));
    GraphNode result =
        format.join(
            graph.apply(XOR, format.isNegative(x), format.isNegative(y)),
            format.round(significand, graph.apply(ADD, exponent, bias)));
    // If an operand is zero, infinite or NaN, the result is x times a stand-in for 1 / y.
    GraphNode one = graph.bitsOf(number(1));
    GraphNode kind = format.zeroIf(format.isInfiniteOrNaN(y), one);
    kind = format.nanIf(graph.compare(SETUNE, y, y), format.infiniteIf(isZero(y), kind));
    GraphNode factor =
        isDouble() ? x : graph.select(isSpecial(x), x, format.join(format.isNegative(x), one));
    return graph.select(
        graph.apply(OR, isSpecial(x), isSpecial(y)),
        times(factor, format.join(format.isNegative(y), kind)),
        result);
  }

  private GraphNode root(GraphNode x) {
    Unpacked square = unpack(x);
    GraphNode isOdd = graph.compare(SETNE, graph.apply(AND, square.exponent(), 1), 0);
    GraphNode a = twiceIf(isOdd, toNumber(square.significand()));
    GraphNode rough = estimate(FSQRT, toSingle(a));
    GraphNode seed = estimate(FDIV, single(1), rough);
    GraphNode inverse =
        improve(
            seed,
            it -> graph.apply(FSUB, number(1.5), times(times(times(a, number(0.5)), it), it)));
    GraphNode scaled =
        graph.apply(SHL, twiceIf(isOdd, square.significand()), fractionBits + 2 * GUARD_BITS);
    GraphNode significand =
        settle(
            isDouble() ? times(a, inverse) : rough,
            guess -> graph.apply(SUB, scaled, graph.apply(MUL, guess, guess)),
            times(seed, single(Math.scalb(1f, lowBits - fractionBits - GUARD_BITS - 1))));
    GraphNode field = graph.apply(ADD, graph.apply(SRA, square.exponent(), 1), bias);
    GraphNode result = graph.bitcast(format.roundNormal(significand, field), type);
    return graph.select(
        graph.apply(AND, format.isNegative(x), graph.not(isZero(x))),
        number(Double.NaN),
        graph.select(isSpecial(x), x, result));
  }

  /** Takes a float to this precision by Newton's steps, each of which multiplies by a factor. */
  private GraphNode improve(GraphNode seed, UnaryOperator<GraphNode> factor) {
    if (!isDouble()) {
      return seed;
    }
    GraphNode value = graph.node(FP_EXTEND, type, seed);
    for (int step = 0; step < NEWTON_STEPS; step++) {
      value = times(value, factor.apply(value));
    }
    return value;
  }

  /**
   * The significand of a result from 1 to 2, ready for rounding.
   *
   * @param residual is zero at the exact significand, and negative above it
   * @param slope by how much the guess is short for each unit of the residual's upper 32 bits
   */
  private GraphNode settle(GraphNode estimate, UnaryOperator<GraphNode> residual, GraphNode slope) {
    // An estimate just outside the range still gives a close guess, since the bits of positive
    // floats are ordered as their values are.
    GraphNode guess =
        graph.apply(
            SHL, graph.apply(SUB, graph.bitsOf(estimate), (bias - 1L) << fractionBits), GUARD_BITS);
    GraphNode upper =
        graph.resize(graph.apply(SRA, residual.apply(guess), lowBits), ValueType.I32, ANY_EXTEND);
    GraphNode shortfall =
        graph.apply(FRINT, times(graph.node(SINT_TO_FP, ValueType.F32, upper), slope));
    GraphNode nearest =
        graph.apply(
            ADD,
            guess,
            graph.resize(
                graph.node(FP_TO_SINT, ValueType.I32, shortfall), format.word(), SIGN_EXTEND));
    GraphNode rest = residual.apply(nearest);
    GraphNode floor = graph.apply(ADD, nearest, graph.apply(SRA, rest, type.bits() - 1));
    return graph.apply(
        OR,
        graph.apply(SHL, floor, type.bits() - 2 - fractionBits - GUARD_BITS),
        graph.resize(graph.compare(SETNE, rest, 0), format.word(), ZERO_EXTEND));
  }

  private Unpacked unpack(GraphNode value) {
    GraphNode normal;
    GraphNode excess;
    if (isDouble()) {
      GraphNode isSmall = graph.compare(SETEQ, format.field(value), 1);
      normal = graph.select(isSmall, times(value, number(Math.scalb(1.0, LIFT))), value);
      excess = graph.select(isSmall, word(bias + LIFT), word(bias));
    } else {
      normal = graph.node(SINT_TO_FP, type, format.significand(value));
      excess = graph.apply(SUB, word(2 * bias + fractionBits), format.field(value));
    }
    GraphNode fraction = graph.apply(AND, graph.bitsOf(normal), (1L << fractionBits) - 1);
    return new Unpacked(
        graph.apply(OR, fraction, 1L << fractionBits),
        graph.apply(SUB, format.field(normal), excess));
  }

  /** The number from 1 to 2 that has this significand. */
  private GraphNode toNumber(GraphNode significand) {
    return graph.bitcast(graph.apply(ADD, significand, (bias - 1L) << fractionBits), type);
  }

  /** Truncates a number from 1 to 4 to a float. */
  private GraphNode toSingle(GraphNode value) {
    if (!isDouble()) {
      return value;
    }
    GraphNode low =
        graph.resize(
            graph.apply(SRL, graph.bitsOf(value), fractionBits - 23), ValueType.I32, ANY_EXTEND);
    return graph.bitcast(graph.apply(SUB, low, (bias - 127L) << 23), ValueType.F32);
  }

  private GraphNode twiceIf(GraphNode condition, GraphNode value) {
    GraphNode twice =
        value.type().isFloat() ? graph.apply(FADD, value, value) : graph.apply(SHL, value, 1);
    return graph.select(condition, twice, value);
  }

  private boolean isDouble() {
    return type.equals(ValueType.F64);
  }

  private GraphNode isZero(GraphNode value) {
    return isDouble()
        ? graph.compare(SETOEQ, value, number(0))
        : graph.compare(SETEQ, format.magnitude(value), 0);
  }

  private GraphNode isSpecial(GraphNode value) {
    return graph.apply(OR, isZero(value), format.isInfiniteOrNaN(value));
  }

  private GraphNode times(GraphNode left, GraphNode right) {
    return graph.apply(FMUL, left, right);
  }

  private GraphNode number(double value) {
    return isDouble()
        ? graph.constant(type, Double.doubleToLongBits(value))
        : single((float) value);
  }

  private GraphNode single(float value) {
    return graph.constant(ValueType.F32, Float.floatToIntBits(value));
  }

  private GraphNode word(int value) {
    return graph.constant(ValueType.I32, value);
  }
}
