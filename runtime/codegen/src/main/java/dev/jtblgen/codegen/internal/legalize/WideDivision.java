package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Condition.SETEQ;
import static dev.jtblgen.mc.select.Condition.SETUGE;
import static dev.jtblgen.mc.select.Condition.SETULT;
import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.CTLZ;
import static dev.jtblgen.mc.select.Operation.FSHL;
import static dev.jtblgen.mc.select.Operation.MUL;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.TRUNCATE;
import static dev.jtblgen.mc.select.Operation.UDIV;
import static dev.jtblgen.mc.select.Operation.UMAX;
import static dev.jtblgen.mc.select.Operation.XOR;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;

/**
 * Divides two-word integers with three divisions of words and no branch. It is schoolbook division
 * in half-word digits: with the divisor's top bit set, a digit's estimate is at most two too high.
 */
final class WideDivision {
  private record QuotientDigit(GraphNode digit, GraphNode remainder) {}

  private final GraphBuilder graph;
  private final ValueType word;
  private final int half;

  WideDivision(GraphBuilder graph, ValueType word) {
    this.graph = graph;
    this.word = word;
    this.half = word.bits() / 2;
  }

  GraphNode divide(GraphNode dividend, GraphNode divisor) {
    GraphNode isShort = graph.compare(SETEQ, high(divisor), 0);

    // A divisor of one word divides the high word, and then what is left with the low one.
    GraphNode upper = graph.apply(UDIV, high(dividend), graph.apply(UMAX, low(divisor), 1));
    GraphNode left = graph.apply(SUB, high(dividend), graph.apply(MUL, upper, low(divisor)));

    // A longer divisor is cut to its leading word, which then divides half of the dividend.
    GraphNode shift = graph.apply(CTLZ, graph.select(isShort, low(divisor), high(divisor)));
    GraphNode halved = graph.apply(SRL, dividend, 1);

    GraphNode quotient =
        twoWordsByOne(
            graph.select(isShort, graph.apply(FSHL, left, low(dividend), shift), high(halved)),
            graph.select(isShort, graph.apply(SHL, low(dividend), shift), low(halved)),
            graph.select(
                isShort,
                graph.apply(SHL, low(divisor), shift),
                graph.apply(FSHL, high(divisor), low(divisor), shift)));

    // Scaled back, that quotient is exact or one too high. So subtract one, and add it again if the
    // remainder allows.
    GraphNode estimate = graph.apply(SRL, quotient, graph.apply(XOR, shift, word.bits() - 1));
    GraphNode least = graph.apply(SUB, graph.apply(UMAX, estimate, 1), 1);
    GraphNode product = graph.apply(MUL, graph.resize(least, divisor.type(), ZERO_EXTEND), divisor);
    GraphNode isLow = graph.compare(SETUGE, graph.apply(SUB, dividend, product), divisor);
    GraphNode corrected = graph.apply(ADD, least, graph.resize(isLow, word, ZERO_EXTEND));

    GraphNode top = graph.select(isShort, upper, graph.constant(word, 0));
    return graph.apply(
        OR,
        graph.apply(SHL, graph.resize(top, divisor.type(), ZERO_EXTEND), word.bits()),
        graph.resize(graph.select(isShort, quotient, corrected), divisor.type(), ZERO_EXTEND));
  }

  /** The divisor has its top bit set, and is greater than {@code high}. */
  private GraphNode twoWordsByOne(GraphNode high, GraphNode low, GraphNode divisor) {
    QuotientDigit first = step(high, graph.apply(SRL, low, half), divisor);
    QuotientDigit second = step(first.remainder(), lowHalf(low), divisor);
    return graph.apply(OR, graph.apply(SHL, first.digit(), half), second.digit());
  }

  private QuotientDigit step(GraphNode remainder, GraphNode nextDigit, GraphNode divisor) {
    GraphNode leading = graph.apply(SRL, divisor, half);
    GraphNode digit = graph.apply(UDIV, remainder, leading);
    GraphNode rest = graph.apply(SUB, remainder, graph.apply(MUL, digit, leading));
    GraphNode has = graph.apply(OR, graph.apply(SHL, rest, half), nextDigit);
    GraphNode owes = graph.apply(MUL, digit, lowHalf(divisor));

    // Each time the divisor is added back, the digit drops by one. A carry ends the correction.
    GraphNode once = graph.compare(SETULT, has, owes);
    GraphNode more = graph.apply(ADD, has, divisor);
    GraphNode twice =
        graph.apply(
            AND,
            once,
            graph.apply(
                AND, graph.compare(SETUGE, more, divisor), graph.compare(SETULT, more, owes)));
    GraphNode excess =
        graph.apply(
            ADD, graph.resize(once, word, ZERO_EXTEND), graph.resize(twice, word, ZERO_EXTEND));
    return new QuotientDigit(
        graph.apply(SUB, digit, excess),
        graph.apply(ADD, graph.apply(SUB, has, owes), graph.apply(MUL, excess, divisor)));
  }

  private GraphNode lowHalf(GraphNode value) {
    return graph.apply(AND, value, graph.apply(SRL, graph.constant(word, -1), half));
  }

  private GraphNode low(GraphNode value) {
    return graph.resize(value, word, TRUNCATE);
  }

  private GraphNode high(GraphNode value) {
    return low(graph.apply(SRL, value, word.bits()));
  }
}
