package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.CONSTANT;
import static dev.jtblgen.mc.select.Operation.FADD;
import static dev.jtblgen.mc.select.Operation.FMA;
import static dev.jtblgen.mc.select.Operation.FMAXNUM;
import static dev.jtblgen.mc.select.Operation.FMINNUM;
import static dev.jtblgen.mc.select.Operation.FMUL;
import static dev.jtblgen.mc.select.Operation.MUL;
import static dev.jtblgen.mc.select.Operation.MULHS;
import static dev.jtblgen.mc.select.Operation.MULHU;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.SADDSAT;
import static dev.jtblgen.mc.select.Operation.SELECT;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SMAX;
import static dev.jtblgen.mc.select.Operation.SMIN;
import static dev.jtblgen.mc.select.Operation.SRA;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.UADDSAT;
import static dev.jtblgen.mc.select.Operation.UMAX;
import static dev.jtblgen.mc.select.Operation.UMIN;
import static dev.jtblgen.mc.select.Operation.XOR;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Computes what is constant and drops what does nothing, so that expansions can be written for any
 * operands. It also puts the constant of a commutative operation on the right, as patterns expect.
 */
final class Folder {
  private static final Set<Operation> COMMUTATIVE =
      EnumSet.of(
          ADD,
          AND,
          FADD,
          FMA,
          Operation.FMAXIMUM,
          FMAXNUM,
          Operation.FMINIMUM,
          FMINNUM,
          FMUL,
          MUL,
          MULHS,
          MULHU,
          OR,
          SADDSAT,
          SMAX,
          SMIN,
          UADDSAT,
          UMAX,
          UMIN,
          XOR);
  private static final Set<Operation> ASSOCIATIVE = EnumSet.of(ADD, AND, MUL, OR, XOR);

  private final GraphBuilder graph;

  Folder(GraphBuilder graph) {
    this.graph = graph;
  }

  /** Something simpler than {@code node}, or null. */
  @Nullable GraphNode fold(GraphNode node) {
    if (node.operandCount() == 0) {
      return null;
    }
    GraphNode first = node.operand(0);
    if (node.operandCount() == 1) {
      return first.isNumber() ? convert(node, first) : null;
    }
    GraphNode second = node.operand(1);
    if (node.is(SELECT)) {
      if (first.isNumber()) {
        return first.isConstant(0) ? node.operand(2) : second;
      }
      return second.equals(node.operand(2)) ? second : null;
    }
    if (COMMUTATIVE.contains(node.operation()) && first.isNumber() && !second.isNumber()) {
      List<GraphNode> swapped = new ArrayList<>(node.operands());
      Collections.swap(swapped, 0, 1);
      return graph.build(new GraphNode(node.operation(), node.type(), node.detail(), swapped));
    }
    if (node.is(Operation.SETCC) && first.equals(second) && isFinite(first)) {
      // The test for a NaN that the expansions of a minimum and a maximum make of a bound.
      return node.operand(2).isCondition(Condition.SETUNE) ? graph.constant(node.type(), 0) : null;
    }
    if (first.is(CONSTANT) && second.is(CONSTANT)) {
      BigInteger value = evaluate(node, first, second);
      return value == null ? null : graph.constant(node.type(), value);
    }
    if (first.isConstant(0) && (node.is(SHL) || node.is(SRL) || node.is(SRA))) {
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

  private @Nullable GraphNode convert(GraphNode node, GraphNode constant) {
    return switch (node.operation()) {
      case BITCAST, SIGN_EXTEND, TRUNCATE -> graph.constant(node.type(), constant.number());
      case ANY_EXTEND, ZERO_EXTEND -> graph.constant(node.type(), unsigned(constant));
      case ABS -> graph.constant(node.type(), constant.number().abs());
      default -> null;
    };
  }

  private static @Nullable BigInteger evaluate(GraphNode node, GraphNode left, GraphNode right) {
    BigInteger a = left.number();
    BigInteger b = right.number();
    int bits = left.type().bits();
    int amount = unsigned(right).min(BigInteger.valueOf(bits)).intValue();
    return switch (node.operation()) {
      case ADD -> a.add(b);
      case SUB -> a.subtract(b);
      case MUL -> a.multiply(b);
      case MULHU -> unsigned(left).multiply(unsigned(right)).shiftRight(bits);
      case AND -> a.and(b);
      case OR -> a.or(b);
      case XOR -> a.xor(b);
      case SHL -> a.shiftLeft(amount);
      case SRA -> a.shiftRight(amount);
      case SRL -> unsigned(left).shiftRight(amount);
      case UDIV -> b.signum() == 0 ? null : unsigned(left).divide(unsigned(right));
      case UREM -> b.signum() == 0 ? null : unsigned(left).mod(unsigned(right));
      case SETCC ->
          holds(node.operand(2).condition(), left, right) ? BigInteger.ONE : BigInteger.ZERO;
      default -> null;
    };
  }

  private static boolean holds(Condition condition, GraphNode left, GraphNode right) {
    int order =
        Conditions.isSigned(condition)
            ? left.number().compareTo(right.number())
            : unsigned(left).compareTo(unsigned(right));
    return switch (Conditions.unsigned(condition)) {
      case SETULT -> order < 0;
      case SETULE -> order <= 0;
      case SETUGT -> order > 0;
      case SETUGE -> order >= 0;
      case SETNE -> order != 0;
      default -> order == 0;
    };
  }

  private @Nullable GraphNode withConstant(GraphNode node, GraphNode value, GraphNode constant) {
    Operation operation = node.operation();
    if (ASSOCIATIVE.contains(operation) && value.is(operation) && value.operand(1).is(CONSTANT)) {
      return graph.apply(
          operation, value.operand(0), graph.apply(operation, value.operand(1), constant));
    }
    boolean isZero = constant.isConstant(0);
    boolean isAllOnes = constant.isConstant(-1);
    BigInteger magnitude = unsigned(constant);
    int power = magnitude.bitCount() == 1 ? magnitude.getLowestSetBit() : -1;
    return switch (operation) {
      case ADD, SHL, SRA, SRL, XOR -> isZero ? value : null;
      case SUB -> graph.apply(ADD, value, graph.constant(node.type(), constant.number().negate()));
      case OR -> isZero ? value : isAllOnes ? constant : null;
      case AND -> isZero ? constant : isAllOnes ? value : null;
      case MULHU -> isZero ? constant : null;
      case MUL -> isZero ? constant : power < 0 ? null : graph.apply(SHL, value, power);
      case UDIV -> power < 0 ? null : graph.apply(SRL, value, power);
      case UREM -> power < 0 ? null : graph.apply(AND, value, graph.apply(ADD, constant, -1));
      default -> null;
    };
  }

  static BigInteger unsigned(GraphNode constant) {
    return GraphBuilder.unsigned(constant.number(), constant.type().bits());
  }
}
