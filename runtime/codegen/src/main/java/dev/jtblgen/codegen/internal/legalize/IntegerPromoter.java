package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Operation.ABS;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.ANY_EXTEND;
import static dev.jtblgen.mc.select.Operation.CONSTANT;
import static dev.jtblgen.mc.select.Operation.CTLZ;
import static dev.jtblgen.mc.select.Operation.SETCC;
import static dev.jtblgen.mc.select.Operation.SIGN_EXTEND;
import static dev.jtblgen.mc.select.Operation.SIGN_EXTEND_INREG;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.TRUNCATE;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.KnownBits;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Does an integer operation in a wider type: because no register holds the narrow one, or because
 * no pattern covers the operation there. The bits above a promoted value are unknown unless it says
 * so.
 */
final class IntegerPromoter {
  private final GraphBuilder graph;
  private final Legality legality;
  private final LegalTypes types;

  IntegerPromoter(GraphBuilder graph, Legality legality) {
    this.graph = graph;
    this.legality = legality;
    this.types = legality.types();
  }

  /** The type that decides which instruction does an operation. */
  static ValueType operatingType(GraphNode node) {
    return switch (node.operation()) {
      case SETCC, SINT_TO_FP, UINT_TO_FP -> node.operand(0).type();
      default -> node.type();
    };
  }

  /** Rewrites a node that gives or takes a promoted type. */
  @Nullable GraphNode promoteTypes(GraphNode node) {
    ValueType type = node.type();
    ValueType wide = types.isPromoted(type) ? types.promoted(type) : type;
    switch (node.operation()) {
      case ANY_EXTEND, SIGN_EXTEND, TRUNCATE, ZERO_EXTEND -> {
        Operation extension = node.is(TRUNCATE) ? ANY_EXTEND : node.operation();
        GraphNode source = unwrap(node.operand(0), extension);
        return narrow(node, graph.resize(source, wide, extension), node.is(ZERO_EXTEND));
      }
      case LOAD -> {
        return narrow(node, graph.load(wide, node.operand(0), node.access()), true);
      }
      case READ_VARIABLE -> {
        GraphNode read = graph.read(node.variable().part(0, wide));
        if (type.bits() == 1 && legality.combines() && KnownBits.tracks(wide)) {
          read.setKnown(KnownBits.unsigned(wide.bits(), 1));
        }
        return narrow(node, read, type.bits() == 1);
      }
      case WRITE_VARIABLE -> {
        // A truth value is mostly tested, so it is kept as 0 or 1.
        GraphNode value =
            unwrap(node.operand(0), node.operand(0).type().bits() == 1 ? ZERO_EXTEND : ANY_EXTEND);
        return graph.write(node.variable().part(0, value.type()), value);
      }
      case STORE -> {
        return withFirstOperand(node, unwrap(node.operand(0), ANY_EXTEND));
      }
      case BRCOND, BREAK_IF, IF, SELECT -> {
        if (types.isPromoted(node.operand(0).type())) {
          return withFirstOperand(node, unwrap(node.operand(0), ZERO_EXTEND));
        }
      }
      case SETCC -> {
        if (types.isPromoted(type) && !types.isPromoted(operatingType(node))) {
          return promoteTruth(node, wide);
        }
      }
      default -> {}
    }
    ValueType operating = operatingType(node);
    return types.isPromoted(operating) ? widen(node, types.promoted(operating)) : null;
  }

  // Wide operands are split first, by a rule that works on truth values.
  private @Nullable GraphNode promoteTruth(GraphNode node, ValueType wide) {
    return types.isLegal(operatingType(node))
        ? narrow(node, graph.build(new GraphNode(SETCC, wide, Detail.NONE, node.operands())), true)
        : new IntegerSplitter(graph, legality).split(node);
  }

  private GraphNode withFirstOperand(GraphNode node, GraphNode first) {
    List<GraphNode> operands = new ArrayList<>(node.operands());
    operands.set(0, first);
    return graph.build(new GraphNode(node.operation(), node.type(), node.detail(), operands));
  }

  /** Does the operation in {@code wide}; null if it is not one that can be. */
  @Nullable GraphNode widen(GraphNode node, ValueType wide) {
    int extra = wide.bits() - operatingType(node).bits();
    Operation operation = node.operation();
    return switch (operation) {
      case ADD, MUL, SUB ->
          binary(node, wide, extensionOfTerm(node.operand(0)), extensionOfTerm(node.operand(1)));
      case AND, OR, XOR -> {
        Operation extension = cheapestExtension(node.operands());
        yield binary(node, wide, extension, extension);
      }
      case SHL -> binary(node, wide, ANY_EXTEND, ZERO_EXTEND);
      case SRA -> binary(node, wide, SIGN_EXTEND, ZERO_EXTEND);
      case SDIV, SMAX, SMIN, SREM -> binary(node, wide, SIGN_EXTEND, SIGN_EXTEND);
      case SRL, UDIV, UMAX, UMIN, UREM -> binary(node, wide, ZERO_EXTEND, ZERO_EXTEND);
      case ABS -> narrow(node, graph.apply(ABS, operand(node, 0, wide, SIGN_EXTEND)), false);
      case CTLZ, CTPOP -> {
        GraphNode count = graph.apply(operation, operand(node, 0, wide, ZERO_EXTEND));
        yield narrow(node, node.is(CTLZ) ? graph.apply(SUB, count, extra) : count, true);
      }
      case BITREVERSE, BSWAP -> {
        if (node.is(Operation.BSWAP) && wide.bits() % Byte.SIZE != 0) {
          yield null;
        }
        GraphNode reversed = graph.apply(operation, operand(node, 0, wide, ANY_EXTEND));
        yield narrow(node, graph.apply(SRL, reversed, extra), true);
      }
      case SELECT -> {
        Operation extension = cheapestExtension(node.operands().subList(1, 3));
        GraphNode chosen =
            graph.select(
                node.operand(0),
                operand(node, 1, wide, extension),
                operand(node, 2, wide, extension));
        yield narrow(node, chosen, extension == ZERO_EXTEND);
      }
      case SETCC -> {
        GraphNode condition = node.operand(2);
        // Sign-extending both operands preserves their unsigned order too.
        boolean isSigned =
            condition.condition().isSigned() || prefersSign(node.operand(0), node.operand(1));
        Operation extension = isSigned ? SIGN_EXTEND : ZERO_EXTEND;
        yield graph.node(
            SETCC,
            node.type(),
            operand(node, 0, wide, extension),
            operand(node, 1, wide, extension),
            condition);
      }
      case ANY_EXTEND, SIGN_EXTEND, ZERO_EXTEND ->
          narrow(node, operand(node, 0, wide, operation), false);
      case TRUNCATE ->
          wide.bits() > node.operand(0).type().bits()
              ? narrow(node, operand(node, 0, wide, ANY_EXTEND), false)
              : null;
      case SINT_TO_FP -> withFirstOperand(node, operand(node, 0, wide, SIGN_EXTEND));
      case UINT_TO_FP -> {
        GraphNode source = operand(node, 0, wide, ZERO_EXTEND);
        yield hasOnly(Operation.SINT_TO_FP, operation, node.type(), wide)
            ? graph.node(Operation.SINT_TO_FP, node.type(), source)
            : withFirstOperand(node, source);
      }
      case FP_TO_SINT, FP_TO_UINT -> {
        boolean isSigned = hasOnly(Operation.FP_TO_SINT, operation, wide, node.operand(0).type());
        yield narrow(
            node,
            graph.node(isSigned ? Operation.FP_TO_SINT : operation, wide, node.operand(0)),
            false);
      }
      default -> null;
    };
  }

  /** A wider signed integer holds every unsigned one, so its conversion can stand in. */
  private boolean hasOnly(Operation signed, Operation wanted, ValueType result, ValueType operand) {
    return legality.covers(signed, result, List.of(operand))
        && !legality.covers(wanted, result, List.of(operand));
  }

  /** A negative constant stays short, and leaves a small result extended. */
  private Operation extensionOfTerm(GraphNode term) {
    return legality.combines() && term.is(CONSTANT) ? SIGN_EXTEND : ANY_EXTEND;
  }

  /**
   * Operands that are already zero-extended stay so, which saves their users from clearing the
   * upper bits.
   */
  private static Operation cheapestExtension(List<GraphNode> operands) {
    return operands.stream().allMatch(each -> each.isZeroExtended() || each.is(CONSTANT))
        ? ZERO_EXTEND
        : ANY_EXTEND;
  }

  /** Whether more of the two values are already sign-extended than are zero-extended. */
  private boolean prefersSign(GraphNode left, GraphNode right) {
    int balance = 0;
    for (GraphNode each : List.of(left, right)) {
      if (legality.combines() && !each.is(CONSTANT) && types.holderOf(each.type()).isPresent()) {
        KnownBits known = each.parts().get(0).known();
        balance += known.signedBits() <= each.type().bits() ? 1 : 0;
        balance -= each.isZeroExtended() || known.unsignedBits() <= each.type().bits() ? 1 : 0;
      }
    }
    return balance > 0;
  }

  private GraphNode binary(GraphNode node, ValueType wide, Operation left, Operation right) {
    GraphNode result =
        graph.apply(node.operation(), operand(node, 0, wide, left), operand(node, 1, wide, right));
    return narrow(node, result, left == ZERO_EXTEND);
  }

  private GraphNode operand(GraphNode node, int index, ValueType wide, Operation extension) {
    return graph.resize(unwrap(node.operand(index), extension), wide, extension);
  }

  /** The node that holds a promoted value, extended within it; any other value as it is. */
  private GraphNode unwrap(GraphNode value, Operation extension) {
    ValueType type = value.type();
    if (!types.isPromoted(type)) {
      return value;
    }
    ValueType wide = types.promoted(type);
    if (value.is(CONSTANT)) {
      return graph.resize(value, wide, extension);
    }
    GraphNode holder = value.parts().get(0);
    if (extension == SIGN_EXTEND) {
      return graph.apply(SIGN_EXTEND_INREG, holder, graph.valueType(type));
    }
    if (extension == ANY_EXTEND || value.isZeroExtended()) {
      return holder;
    }
    BigInteger mask = GraphBuilder.unsigned(BigInteger.ONE.negate(), type.bits());
    return graph.apply(AND, holder, graph.constant(wide, mask));
  }

  private GraphNode narrow(GraphNode node, GraphNode wide, boolean upperBitsAreZero) {
    return types.isPromoted(node.type()) && !wide.is(CONSTANT)
        ? node.heldIn(wide, upperBitsAreZero)
        : graph.resize(wide, node.type(), ANY_EXTEND);
  }
}
