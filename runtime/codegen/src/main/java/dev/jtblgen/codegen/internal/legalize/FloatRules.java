package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Condition.SETEQ;
import static dev.jtblgen.mc.select.Condition.SETLT;
import static dev.jtblgen.mc.select.Operation.ABS;
import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.MUL;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SIGN_EXTEND;
import static dev.jtblgen.mc.select.Operation.SINT_TO_FP;
import static dev.jtblgen.mc.select.Operation.SMAX;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.XOR;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Correctly rounded operations in integer arithmetic. They use each step so often that the tree of
 * an {@code Expansion} would be huge.
 */
final class FloatRules {
  private final Legalizer graph;

  FloatRules(Legalizer graph) {
    this.graph = graph;
  }

  /** Null if there is no such rule. */
  @Nullable GraphNode expand(GraphNode node) {
    if (!FloatFormat.describes(node.type())) {
      return null;
    }
    FloatFormat format = new FloatFormat(graph, node.type());
    return switch (node.operation()) {
      case FMA -> multiplyAdd(format, node.operand(0), node.operand(1), node.operand(2));
      case FDIV, FSQRT -> EstimateRefinement.expand(graph, node);
      case FP_ROUND ->
          node.operand(0).hasType(ValueType.F64) ? narrow(format, node.operand(0)) : null;
      case SINT_TO_FP, UINT_TO_FP ->
          node.hasType(FloatFormat.BFLOAT)
              ? fromInteger(format, node.operand(0), node.is(SINT_TO_FP))
              : null;
      default -> null;
    };
  }

  /**
   * The product and the addend lie under two spare bits of a double word. The one with the lesser
   * exponent loses bits only when it is too small to cancel the other.
   */
  private GraphNode multiplyAdd(FloatFormat format, GraphNode x, GraphNode y, GraphNode z) {
    ValueType wide = ValueType.integer(2 * format.word().bits());
    int precision = format.fractionBits() + 1;
    GraphNode product =
        graph.apply(
            MUL,
            graph.resize(format.significand(x), wide, ZERO_EXTEND),
            graph.resize(format.significand(y), wide, ZERO_EXTEND));
    GraphNode isProductZero = graph.compare(SETEQ, product, 0);
    GraphNode isProductNegative = graph.apply(XOR, format.isNegative(x), format.isNegative(y));
    GraphNode productField =
        graph.select(
            isProductZero,
            graph.constant(ValueType.I32, 0),
            graph.apply(
                ADD, graph.apply(ADD, format.field(x), format.field(y)), 1 - format.bias()));
    product = graph.apply(SHL, product, wide.bits() - 2 - 2 * precision);
    GraphNode addend =
        graph.apply(
            SHL,
            graph.resize(format.significand(z), wide, ZERO_EXTEND),
            wide.bits() - 2 - precision);

    GraphNode addendLeads = graph.compare(SETLT, productField, format.field(z));
    GraphNode leading = graph.select(addendLeads, addend, product);
    GraphNode trailing =
        format.shiftRightSticky(
            graph.select(addendLeads, product, addend),
            graph.apply(ABS, graph.apply(SUB, productField, format.field(z))));
    GraphNode subtracts = graph.apply(XOR, isProductNegative, format.isNegative(z));
    GraphNode sum =
        graph.select(
            subtracts, graph.apply(SUB, leading, trailing), graph.apply(ADD, leading, trailing));
    GraphNode topField = graph.apply(ADD, graph.apply(SMAX, productField, format.field(z)), 2);
    GraphNode isZero = graph.compare(SETEQ, sum, 0);
    GraphNode magnitude =
        format.zeroIf(isZero, format.normalizeAndRound(graph.apply(ABS, sum), topField));
    GraphNode isNegative =
        graph.select(
            isZero,
            graph.apply(AND, isProductNegative, format.isNegative(z)),
            graph.apply(
                XOR,
                graph.select(addendLeads, format.isNegative(z), isProductNegative),
                graph.compare(SETLT, sum, 0)));

    GraphNode isProductHuge = graph.apply(OR, format.isInfiniteOrNaN(x), format.isInfiniteOrNaN(y));
    GraphNode isAddendHuge = format.isInfiniteOrNaN(z);
    GraphNode isInvalid =
        graph.apply(
            AND,
            isProductHuge,
            graph.apply(OR, isProductZero, graph.apply(AND, isAddendHuge, subtracts)));
    for (GraphNode operand : List.of(x, y, z)) {
      isInvalid = graph.apply(OR, isInvalid, format.isNaN(operand));
    }
    return format.join(
        graph.select(
            isProductHuge,
            isProductNegative,
            graph.select(isAddendHuge, format.isNegative(z), isNegative)),
        format.nanIf(
            isInvalid, format.infiniteIf(graph.apply(OR, isProductHuge, isAddendHuge), magnitude)));
  }

  /** A subnormal double needs no normalizing: it is far below every narrower format. */
  private GraphNode narrow(FloatFormat format, GraphNode value) {
    FloatFormat source = new FloatFormat(graph, value.type());
    GraphNode magnitude =
        format.round(
            format.cutToWord(source.significand(value), source.fractionBits()),
            graph.apply(ADD, source.field(value), format.bias() - source.bias()));
    return format.join(source.isNegative(value), format.nanIf(source.isNaN(value), magnitude));
  }

  /** Going through a float would round twice. */
  private GraphNode fromInteger(FloatFormat format, GraphNode value, boolean isSigned) {
    int bits = Math.max(Integer.SIZE, Integer.highestOneBit(2 * value.type().bits() - 1));
    GraphNode whole =
        graph.resize(value, ValueType.integer(bits), isSigned ? SIGN_EXTEND : ZERO_EXTEND);
    GraphNode magnitude =
        format.normalizeAndRound(
            isSigned ? graph.apply(ABS, whole) : whole,
            graph.constant(ValueType.I32, format.bias() + bits - 1L));
    return format.join(
        isSigned ? graph.compare(SETLT, whole, 0) : graph.constant(ValueType.I1, 0),
        format.zeroIf(graph.compare(SETEQ, whole, 0), magnitude));
  }
}
