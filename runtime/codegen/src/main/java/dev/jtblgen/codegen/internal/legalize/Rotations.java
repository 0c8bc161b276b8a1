package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.CONSTANT;
import static dev.jtblgen.mc.select.Operation.FSHL;
import static dev.jtblgen.mc.select.Operation.FSHR;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.ROTL;
import static dev.jtblgen.mc.select.Operation.ROTR;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SRL;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.KnownBits;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rotations and funnel shifts that have a shorter form than their standard expansion. */
final class Rotations {
  private final Legalizer graph;
  private final Legality legality;
  private final Drafts drafts;

  Rotations(Legalizer graph, Legality legality, Drafts drafts) {
    this.graph = graph;
    this.legality = legality;
    this.drafts = drafts;
  }

  /** Takes a rotation of a legal type. A machine may rotate in only one direction. */
  @Nullable GraphNode inRegister(GraphNode node) {
    ValueType type = node.type();
    int top = type.bits() - 1;
    if (Integer.bitCount(type.bits()) != 1 || top == 0 || graph.isLegal(graph.place(node))) {
      return null;
    }
    GraphNode value = node.operand(0);
    GraphNode amount = node.operand(1);
    Operation other = node.is(ROTL) ? ROTR : ROTL;
    if (amount.is(CONSTANT)) {
      long back = -amount.value() & top;
      return back == 0 ? value : drafts.build(drafts.of(other, value, back));
    }
    boolean hasOther = legality.coversBinary(other, type);
    boolean hasFunnel =
        legality.covers(node.is(ROTL) ? FSHL : FSHR, type, List.of(type, type, type));
    if (hasFunnel || !(hasOther || legality.coversBinary(SRL, type))) {
      return null;
    }
    GraphNode back = graph.apply(Operation.SUB, graph.constant(type, 0), amount);
    if (hasOther) {
      return graph.apply(other, value, back);
    }
    // For an amount of zero both shifts give the value, and so does their disjunction.
    return graph.apply(
        OR,
        graph.apply(node.is(ROTL) ? SHL : SRL, value, graph.apply(AND, amount, top)),
        graph.apply(node.is(ROTL) ? SRL : SHL, value, graph.apply(AND, back, top)));
  }

  /** Takes a rotation or a funnel shift of a type that is promoted or split. */
  @Nullable GraphNode inOtherType(GraphNode node) {
    int width = node.type().bits();
    boolean isLeft = node.is(ROTL) || node.is(FSHL);
    GraphNode high = node.operand(0);
    GraphNode low = node.operand(node.operandCount() - 2);
    GraphNode amount = node.operand(node.operandCount() - 1);
    if (!amount.is(CONSTANT)) {
      return byWords(high, low, amount, isLeft);
    }
    int by = (int) Long.remainderUnsigned(amount.value() & KnownBits.mask(width), width);
    if (by == 0) {
      return isLeft ? high : low;
    }
    int left = isLeft ? by : width - by;
    return graph.apply(OR, graph.apply(SHL, high, left), graph.apply(SRL, low, width - left));
  }

  /** One bit of the amount picks three of the four words, and the other bits shift those. */
  private @Nullable GraphNode byWords(
      GraphNode high, GraphNode low, GraphNode amount, boolean isLeft) {
    if (legality.types().isPromoted(high.type())) {
      return null;
    }
    ValueType word = Halves.halfOf(high.type());
    if (!legality.types().isLegal(word) || !legality.coversBinary(SRL, word)) {
      return null;
    }
    List<GraphNode> words =
        List.of(graph.half(low, 0), graph.half(low, 1), graph.half(high, 0), graph.half(high, 1));
    GraphNode by = graph.half(amount, 0);
    GraphNode takesLower =
        graph.compare(
            isLeft ? Condition.SETNE : Condition.SETEQ, graph.apply(AND, by, word.bits()), 0);
    GraphNode first = graph.select(takesLower, words.get(0), words.get(1));
    GraphNode second = graph.select(takesLower, words.get(1), words.get(2));
    GraphNode third = graph.select(takesLower, words.get(2), words.get(3));
    Operation funnel = isLeft ? FSHL : FSHR;
    return graph.join(
        graph.apply(funnel, second, first, by), graph.apply(funnel, third, second, by));
  }
}
