package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Condition.SETEQ;
import static dev.jtblgen.mc.select.Condition.SETNE;
import static dev.jtblgen.mc.select.Condition.SETUGE;
import static dev.jtblgen.mc.select.Condition.SETUGT;
import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.ANY_EXTEND;
import static dev.jtblgen.mc.select.Operation.CTLZ;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SMAX;
import static dev.jtblgen.mc.select.Operation.SMIN;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.UMAX;
import static dev.jtblgen.mc.select.Operation.UMIN;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;

/**
 * Takes the numbers of one format apart, and puts them together, with integer operations. Their
 * bits are handled in a word of at least 32 bits, and exponent fields as signed 32-bit integers.
 */
final class FloatFormat {
  static final ValueType BFLOAT = ValueType.named("bf16");

  private final GraphBuilder graph;
  private final ValueType type;
  private final int fractionBits;

  FloatFormat(GraphBuilder graph, ValueType type) {
    this.graph = graph;
    this.type = type;
    this.fractionBits =
        switch (type.bits()) {
          case Double.SIZE -> 52;
          case Float.SIZE -> 23;
          default -> type.equals(BFLOAT) ? 7 : 10;
        };
  }

  static boolean describes(ValueType type) {
    return type.isFloat() && type.lanes() == 1 && type.bits() <= Double.SIZE;
  }

  ValueType word() {
    return ValueType.integer(Math.max(Integer.SIZE, type.bits()));
  }

  int fractionBits() {
    return fractionBits;
  }

  int bias() {
    return (1 << (type.bits() - fractionBits - 2)) - 1;
  }

  long infinity() {
    return (2L * bias() + 1) << fractionBits;
  }

  GraphNode isNegative(GraphNode value) {
    GraphNode top = graph.apply(SRL, bits(value), Math.max(0, type.bits() - Integer.SIZE));
    long signBit = 1L << (Math.min(Integer.SIZE, type.bits()) - 1);
    return graph.compare(SETUGE, graph.resize(top, ValueType.I32, ZERO_EXTEND), signBit);
  }

  /** The bits without the sign. */
  GraphNode magnitude(GraphNode value) {
    return graph.apply(AND, bits(value), (1L << (type.bits() - 1)) - 1);
  }

  GraphNode isNaN(GraphNode value) {
    return graph.compare(SETUGT, magnitude(value), infinity());
  }

  GraphNode isInfiniteOrNaN(GraphNode value) {
    return graph.compare(SETEQ, storedField(value), 2L * bias() + 1);
  }

  /** The biased exponent, which is 1 for zeros and subnormal numbers. */
  GraphNode field(GraphNode value) {
    return graph.apply(UMAX, storedField(value), 1);
  }

  /** The fraction, under the hidden bit if there is one. */
  GraphNode significand(GraphNode value) {
    GraphNode hidden = graph.apply(UMIN, storedField(value), 1);
    return graph.apply(
        OR, graph.apply(AND, bits(value), (1L << fractionBits) - 1), inFieldPosition(hidden));
  }

  /**
   * The magnitude nearest to a number, ties to even.
   *
   * @param significand a word whose leading one is its second bit, and whose last bit is set if any
   *     ones were lost below it
   * @param field the biased exponent, which may lie outside the format's range
   */
  GraphNode round(GraphNode significand, GraphNode field) {
    GraphNode kept = graph.apply(SMAX, field, 1);
    GraphNode aligned = shiftRightSticky(significand, graph.apply(SUB, kept, field));
    GraphNode magnitude = roundNormal(aligned, graph.apply(SMIN, kept, 2L * bias() + 1));
    return graph.apply(UMIN, magnitude, infinity());
  }

  /** The same for a field within the format's range. */
  GraphNode roundNormal(GraphNode significand, GraphNode field) {
    int dropped = word().bits() - 2 - fractionBits;
    GraphNode isOdd = graph.apply(AND, graph.apply(SRL, significand, dropped), 1);
    GraphNode lifted =
        graph.apply(ADD, significand, graph.apply(ADD, isOdd, (1L << (dropped - 1)) - 1));
    // The leading one, and a carry out of the fraction, each add one to the field.
    return graph.apply(
        ADD, inFieldPosition(graph.apply(ADD, field, -1)), graph.apply(SRL, lifted, dropped));
  }

  /** The same for a nonzero integer of any width, whose top bit would have the exponent given. */
  GraphNode normalizeAndRound(GraphNode integer, GraphNode fieldOfTopBit) {
    GraphNode zeros = graph.apply(CTLZ, integer);
    GraphNode field =
        graph.apply(SUB, fieldOfTopBit, graph.resize(zeros, ValueType.I32, ZERO_EXTEND));
    GraphNode normal =
        graph.apply(SHL, integer, graph.apply(AND, zeros, integer.type().bits() - 1));
    return round(cutToWord(normal, integer.type().bits() - 1), field);
  }

  /** Moves the leading one from bit {@code top} to where {@link #round} wants it. */
  GraphNode cutToWord(GraphNode integer, int top) {
    GraphNode excess = graph.constant(ValueType.I32, top - (word().bits() - 2L));
    return graph.resize(shiftRightSticky(integer, excess), word(), ZERO_EXTEND);
  }

  /** Shifts by any amount, and sets the last bit if ones are lost. */
  GraphNode shiftRightSticky(GraphNode value, GraphNode amount) {
    int last = value.type().bits() - 1;
    GraphNode bounded =
        amount.isNumber()
            ? graph.constant(value.type(), Math.min(amount.value(), last))
            : graph.resize(graph.apply(UMIN, amount, last), value.type(), ZERO_EXTEND);
    GraphNode kept = graph.apply(SRL, value, bounded);
    GraphNode isInexact = graph.compare(SETNE, graph.apply(SHL, kept, bounded), value);
    return graph.apply(OR, kept, graph.resize(isInexact, value.type(), ZERO_EXTEND));
  }

  GraphNode zeroIf(GraphNode condition, GraphNode magnitude) {
    return graph.select(condition, graph.constant(word(), 0), magnitude);
  }

  GraphNode infiniteIf(GraphNode condition, GraphNode magnitude) {
    return graph.select(condition, graph.constant(word(), infinity()), magnitude);
  }

  GraphNode nanIf(GraphNode condition, GraphNode magnitude) {
    return graph.select(
        condition, graph.constant(word(), infinity() | 1L << (fractionBits - 1)), magnitude);
  }

  GraphNode join(GraphNode isNegative, GraphNode magnitude) {
    GraphNode sign =
        graph.apply(SHL, graph.resize(isNegative, word(), ZERO_EXTEND), type.bits() - 1);
    return graph.bitcast(
        graph.resize(graph.apply(OR, magnitude, sign), ValueType.integer(type.bits()), ANY_EXTEND),
        type);
  }

  private GraphNode bits(GraphNode value) {
    return graph.resize(graph.bitsOf(value), word(), ZERO_EXTEND);
  }

  private GraphNode storedField(GraphNode value) {
    return graph.resize(
        graph.apply(SRL, magnitude(value), fractionBits), ValueType.I32, ZERO_EXTEND);
  }

  private GraphNode inFieldPosition(GraphNode number) {
    return graph.apply(SHL, graph.resize(number, word(), ZERO_EXTEND), fractionBits);
  }
}
