package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Condition.SETEQ;
import static dev.jtblgen.mc.select.Condition.SETNE;
import static dev.jtblgen.mc.select.Condition.SETULT;
import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.ANY_EXTEND;
import static dev.jtblgen.mc.select.Operation.BUILD_PAIR;
import static dev.jtblgen.mc.select.Operation.CONSTANT;
import static dev.jtblgen.mc.select.Operation.CTLZ;
import static dev.jtblgen.mc.select.Operation.EXTRACT_ELEMENT;
import static dev.jtblgen.mc.select.Operation.LOAD;
import static dev.jtblgen.mc.select.Operation.MUL;
import static dev.jtblgen.mc.select.Operation.MULHU;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SIGN_EXTEND;
import static dev.jtblgen.mc.select.Operation.SRA;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.XOR;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.KnownBits;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Does an operation on an integer that is too wide for a register on its two halves. */
final class IntegerSplitter {
  private final GraphBuilder graph;
  private final Legality legality;

  IntegerSplitter(GraphBuilder graph, Legality legality) {
    this.graph = graph;
    this.legality = legality;
  }

  /** Null if the operation is left to the expansions. */
  @Nullable GraphNode split(GraphNode node) {
    return switch (node.operation()) {
      case ADD, MUL, SUB -> arithmetic(node, node.operand(0), node.operand(1));
      case AND, OR, XOR ->
          node.heldIn(
              graph.apply(node.operation(), low(node.operand(0)), low(node.operand(1))),
              graph.apply(node.operation(), high(node.operand(0)), high(node.operand(1))));
      case SHL, SRA, SRL -> shift(node, node.operand(0), low(node.operand(1)));
      case SELECT ->
          node.heldIn(
              graph.select(node.operand(0), low(node.operand(1)), low(node.operand(2))),
              graph.select(node.operand(0), high(node.operand(1)), high(node.operand(2))));
      case SETCC -> compare(node.operand(2).condition(), node.operand(0), node.operand(1));
      case BITREVERSE, BSWAP ->
          node.heldIn(
              graph.apply(node.operation(), high(node.operand(0))),
              graph.apply(node.operation(), low(node.operand(0))));
      case UDIV -> new WideDivision(graph, half(node)).divide(node.operand(0), node.operand(1));
      case CTLZ, CTPOP -> count(node, low(node.operand(0)), high(node.operand(0)));
      case ANY_EXTEND, SIGN_EXTEND, ZERO_EXTEND -> extend(node, node.operand(0));
      case TRUNCATE -> truncate(node.operand(0), node.type());
      case BITCAST -> bitcast(node, node.operand(0));
      case LOAD, STORE -> access(node);
      case READ_VARIABLE ->
          node.heldIn(
              graph.read(node.variable().part(0, half(node))),
              graph.read(node.variable().part(1, half(node))));
      case WRITE_VARIABLE -> {
        GraphNode value = node.operand(0);
        graph.write(node.variable().part(0, half(value)), low(value));
        yield graph.write(node.variable().part(1, half(value)), high(value));
      }
      default -> null;
    };
  }

  /** Only a register of an odd width, such as 40 bits, holds more than a half. */
  private GraphNode extend(GraphNode node, GraphNode value) {
    ValueType half = half(node);
    GraphNode low = graph.resize(value, half, node.operation());
    if (value.type().bits() <= half.bits()) {
      return node.heldIn(low, node.is(SIGN_EXTEND) ? signOf(low) : zero(low));
    }
    GraphNode rest = graph.apply(node.is(SIGN_EXTEND) ? SRA : SRL, value, half.bits());
    return node.heldIn(low, graph.resize(rest, half, ANY_EXTEND));
  }

  private GraphNode truncate(GraphNode value, ValueType type) {
    int half = half(value).bits();
    if (type.bits() <= half) {
      return graph.resize(low(value), type, ANY_EXTEND);
    }
    GraphNode upper = graph.apply(SHL, graph.resize(high(value), type, ANY_EXTEND), half);
    return graph.apply(OR, graph.resize(low(value), type, ZERO_EXTEND), upper);
  }

  private GraphNode arithmetic(GraphNode node, GraphNode left, GraphNode right) {
    Operation operation = node.operation();
    if (operation != MUL && legality.combines()) {
      return shortSum(node, left, right);
    }
    GraphNode low = graph.apply(operation, low(left), low(right));
    if (operation == MUL
        && legality.combines()
        && isSignExtended(left)
        && isSignExtended(right)
        && !(high(left).isConstant(0) && high(right).isConstant(0))
        && legality.coversBinary(Operation.MULHS, low.type())) {
      return node.heldIn(low, graph.apply(Operation.MULHS, low(left), low(right)));
    }
    if (operation == MUL) {
      GraphNode crossed =
          graph.apply(
              ADD,
              graph.apply(MUL, low(left), high(right)),
              graph.apply(MUL, high(left), low(right)));
      return node.heldIn(low, graph.apply(ADD, graph.apply(MULHU, low(left), low(right)), crossed));
    }
    GraphNode carries =
        operation == ADD
            ? graph.compare(SETULT, low, low(left))
            : graph.compare(SETULT, low(left), low(right));
    GraphNode high = graph.apply(operation, high(left), high(right));
    return node.heldIn(
        low, graph.apply(operation, high, graph.resize(carries, low.type(), ZERO_EXTEND)));
  }

  /**
   * A sum or a difference, ordered so that the result can reuse the left operand's low register.
   */
  private GraphNode shortSum(GraphNode node, GraphNode left, GraphNode right) {
    ValueType half = half(node);
    boolean addsNegative =
        node.is(ADD)
            && right.is(CONSTANT)
            && high(right).isConstant(-1)
            && !low(right).isConstant(0);
    if (node.is(ADD) && !addsNegative) {
      GraphNode low = graph.apply(ADD, low(left), low(right));
      GraphNode carry = graph.compare(SETULT, low, low(right.is(CONSTANT) ? right : left));
      GraphNode high = graph.apply(ADD, high(left), high(right));
      return node.heldIn(low, graph.apply(ADD, high, graph.resize(carry, half, ZERO_EXTEND)));
    }
    GraphNode taken = addsNegative ? graph.constant(node.type(), right.number().negate()) : right;
    GraphNode borrow =
        graph.resize(graph.compare(SETULT, low(left), low(taken)), half, ZERO_EXTEND);
    GraphNode high =
        graph.apply(Operation.SUB, graph.apply(Operation.SUB, high(left), high(taken)), borrow);
    return node.heldIn(graph.apply(Operation.SUB, low(left), low(taken)), high);
  }

  /** Whether the high half only repeats the sign of the low one. */
  private boolean isSignExtended(GraphNode value) {
    GraphNode low = low(value);
    GraphNode high = high(value);
    int top = low.type().bits() - 1;
    if (!KnownBits.tracks(low.type())) {
      return false;
    }
    if (high.is(CONSTANT)) {
      return high.isConstant(0)
          ? low.known().isNonNegative()
          : high.isConstant(-1) && (low.known().ones() >>> top) != 0;
    }
    // The shift that gives the sign may have been merged with one that gave the low half.
    return Drafts.amountOf(high, SRA) == top
        && (high.operand(0).equals(low)
            || (Drafts.amountOf(low, SRA) >= 0 && high.operand(0).equals(low.operand(0))));
  }

  /** Bits move from the source half to the target half. A constant amount folds the selects. */
  private GraphNode shift(GraphNode node, GraphNode value, GraphNode amount) {
    int bits = half(node).bits();
    boolean isLeft = node.is(SHL);
    GraphNode source = isLeft ? low(value) : high(value);
    GraphNode target = isLeft ? high(value) : low(value);
    GraphNode within = graph.apply(AND, amount, bits - 1);
    GraphNode moved = graph.apply(node.operation(), source, within);
    Operation back = isLeft ? SRL : SHL;
    // Two steps, because one step could be the whole width.
    GraphNode crossing =
        within.is(CONSTANT) && !within.isConstant(0)
            ? graph.apply(back, source, bits - within.value())
            : within.isConstant(0)
                ? zero(source)
                : graph.apply(
                    back, graph.apply(back, source, 1), graph.apply(XOR, within, bits - 1));
    GraphNode merged = graph.apply(OR, graph.apply(isLeft ? SHL : SRL, target, within), crossing);
    GraphNode isFar = graph.compare(SETNE, graph.apply(AND, amount, bits), 0);
    GraphNode newSource = graph.select(isFar, node.is(SRA) ? signOf(source) : zero(source), moved);
    GraphNode newTarget = graph.select(isFar, moved, merged);
    return isLeft ? node.heldIn(newSource, newTarget) : node.heldIn(newTarget, newSource);
  }

  private GraphNode compare(Condition condition, GraphNode left, GraphNode right) {
    if (legality.combines() && high(left).equals(high(right))) {
      return graph.compare(condition.unsigned(), low(left), low(right));
    }
    if (legality.combines() && isSignExtended(left) && isSignExtended(right)) {
      return graph.compare(condition, low(left), low(right));
    }
    if (condition == SETEQ || condition == SETNE) {
      GraphNode difference = graph.apply(XOR, left, right);
      return graph.compare(condition, graph.apply(OR, low(difference), high(difference)), 0);
    }
    boolean isOfSign =
        right.isConstant(0)
            ? condition == Condition.SETLT || condition == Condition.SETGE
            : right.isConstant(-1)
                && (condition == Condition.SETGT || condition == Condition.SETLE);
    // No low half is less than 0, or greater than all ones.
    boolean isOfHigh =
        switch (condition.unsigned()) {
          case SETULT, SETUGE -> low(right).isConstant(0);
          default -> low(right).isConstant(-1);
        };
    if (isOfSign || (isOfHigh && legality.combines())) {
      return graph.compare(condition, high(left), high(right));
    }
    return graph.select(
        graph.compare(SETEQ, high(left), high(right)),
        graph.compare(condition.unsigned(), low(left), low(right)),
        graph.compare(condition, high(left), high(right)));
  }

  private GraphNode count(GraphNode node, GraphNode low, GraphNode high) {
    GraphNode ofLow = graph.apply(node.operation(), low);
    if (node.is(CTLZ)) {
      ofLow = graph.select(graph.compare(SETEQ, high, 0), ofLow, zero(low));
    }
    return node.heldIn(graph.apply(ADD, graph.apply(node.operation(), high), ofLow), zero(low));
  }

  private GraphNode bitcast(GraphNode node, GraphNode value) {
    if (node.type().isFloat()) {
      return graph.node(BUILD_PAIR, node.type(), low(value), high(value));
    }
    if (value.is(BUILD_PAIR)) {
      return node.heldIn(value.operand(0), value.operand(1));
    }
    ValueType half = half(node);
    return node.heldIn(
        graph.node(EXTRACT_ELEMENT, half, value, graph.constant(half, 0)),
        graph.node(EXTRACT_ELEMENT, half, value, graph.constant(half, 1)));
  }

  private GraphNode access(GraphNode node) {
    ValueType half = half(node.is(LOAD) ? node : node.operand(0));
    GraphNode address = node.operand(node.operandCount() - 1);
    GraphNode next = graph.apply(ADD, address, half.bytes());
    MemoryAccess piece = MemoryRules.piece(node.access(), half, half.bytes());
    if (node.is(LOAD)) {
      List<GraphNode> halves =
          graph.inMemoryOrder(
              List.of(graph.load(half, address, piece), graph.load(half, next, piece)));
      return node.heldIn(halves.get(0), halves.get(1));
    }
    List<GraphNode> halves =
        graph.inMemoryOrder(List.of(low(node.operand(0)), high(node.operand(0))));
    graph.store(halves.get(0), address, piece);
    graph.store(halves.get(1), next, piece);
    return node;
  }

  private static ValueType half(GraphNode value) {
    return Halves.halfOf(value.type());
  }

  private GraphNode low(GraphNode value) {
    return graph.half(value, 0);
  }

  private GraphNode high(GraphNode value) {
    return graph.half(value, 1);
  }

  private GraphNode zero(GraphNode like) {
    return graph.constant(like.type(), 0);
  }

  private GraphNode signOf(GraphNode value) {
    return graph.apply(SRA, value, value.type().bits() - 1);
  }
}
