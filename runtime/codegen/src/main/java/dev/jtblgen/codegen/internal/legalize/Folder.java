package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.CONSTANT;
import static dev.jtblgen.mc.select.Operation.SELECT;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SRL;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Computes what is constant and drops what does nothing, so that expansions can be written for any
 * operands. It also puts the constant of a commutative operation on the right, as patterns expect.
 * The values and the laws are those of {@link Operation}.
 */
final class Folder {
  /** What rules and expansions build their constants from. The rest is left to the patterns. */
  private static final Set<Operation> FOLDED =
      EnumSet.of(
          Operation.ABS,
          ADD,
          AND,
          Operation.ANY_EXTEND,
          Operation.BITCAST,
          Operation.MUL,
          Operation.MULHU,
          Operation.OR,
          Operation.SETCC,
          SHL,
          Operation.SIGN_EXTEND,
          Operation.SRA,
          SRL,
          Operation.SUB,
          Operation.TRUNCATE,
          Operation.UDIV,
          Operation.UREM,
          Operation.XOR,
          Operation.ZERO_EXTEND);

  private final GraphBuilder graph;

  Folder(GraphBuilder graph) {
    this.graph = graph;
  }

  /** Something simpler than {@code node}, or null. */
  @Nullable GraphNode fold(GraphNode node) {
    if (node.operandCount() == 0) {
      return null;
    }
    Operation operation = node.operation();
    GraphNode first = node.operand(0);
    if (node.operandCount() == 1) {
      return first.isNumber() && FOLDED.contains(operation) ? evaluate(node) : null;
    }
    GraphNode second = node.operand(1);
    if (node.is(SELECT)) {
      if (first.isNumber()) {
        return first.isConstant(0) ? node.operand(2) : second;
      }
      return second.equals(node.operand(2)) ? second : null;
    }
    if (operation.isCommutative() && first.isNumber() && !second.isNumber()) {
      List<GraphNode> swapped = new ArrayList<>(node.operands());
      Collections.swap(swapped, 0, 1);
      return graph.build(new GraphNode(operation, node.type(), node.detail(), swapped));
    }
    if (node.is(Operation.SETCC) && first.equals(second) && isFinite(first)) {
      // Folds the NaN test that the expansions of minimum and maximum make on a constant bound.
      return node.operand(2).isCondition(Condition.SETUNE) ? graph.constant(node.type(), 0) : null;
    }
    if (!FOLDED.contains(operation)) {
      return null;
    }
    if (first.is(CONSTANT) && second.is(CONSTANT)) {
      return operation.isDivision() && second.isConstant(0) ? null : evaluate(node);
    }
    if (operation.isShift() && first.isConstant(0)) {
      return first;
    }
    return second.is(CONSTANT) ? withConstant(node, first, second) : null;
  }

  private static boolean isFinite(GraphNode value) {
    return value.isNumber()
        && (value.hasType(ValueType.F32)
            ? Float.isFinite(Float.intBitsToFloat((int) value.value()))
            : value.hasType(ValueType.F64)
                && Double.isFinite(Double.longBitsToDouble(value.value())));
  }

  /** A shift by too much is folded too, since expansions make one in an arm that is not taken. */
  private GraphNode evaluate(GraphNode node) {
    BitValue[] operands = new BitValue[node.operandCount()];
    for (int at = 0; at < operands.length; at++) {
      operands[at] = node.operand(at).asValue();
    }
    return graph.constant(node.type(), node.operation().evaluate(node.type(), operands).bits());
  }

  private @Nullable GraphNode withConstant(GraphNode node, GraphNode value, GraphNode constant) {
    Operation operation = node.operation();
    if (operation.isAssociative() && value.is(operation) && value.operand(1).is(CONSTANT)) {
      return graph.apply(
          operation, value.operand(0), graph.apply(operation, value.operand(1), constant));
    }
    if (operation == Operation.SUB) {
      return graph.apply(ADD, value, graph.constant(node.type(), constant.number().negate()));
    }
    BitValue right = constant.asValue();
    if (operation.isIdentity(right)) {
      return value;
    }
    if (operation.isAbsorbing(right)) {
      return constant;
    }
    if (right.bits().bitCount() != 1) {
      return null;
    }
    int power = right.bits().getLowestSetBit();
    return switch (operation) {
      case MUL -> graph.apply(SHL, value, power);
      case UDIV -> graph.apply(SRL, value, power);
      case UREM -> graph.apply(AND, value, graph.apply(ADD, constant, -1));
      default -> null;
    };
  }
}
