package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Condition.SETGT;
import static dev.jtblgen.mc.select.Condition.SETLT;
import static dev.jtblgen.mc.select.Condition.SETUGE;
import static dev.jtblgen.mc.select.Condition.SETUGT;
import static dev.jtblgen.mc.select.Condition.SETULT;
import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.ANY_EXTEND;
import static dev.jtblgen.mc.select.Operation.FP_EXTEND;
import static dev.jtblgen.mc.select.Operation.FP_ROUND;
import static dev.jtblgen.mc.select.Operation.NAMED;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.SUB;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes with floats where the IR has doubles. A double is held both as its 64 bits, which memory
 * and moves keep exactly, and as the nearest float; whichever is not needed is never selected.
 */
final class DoubleDemoter {
  private static final int EXPONENT_BIAS_DIFFERENCE = 1023 - 127;
  private static final int DROPPED_BITS = 52 - 23;

  private final GraphBuilder graph;

  DoubleDemoter(GraphBuilder graph) {
    this.graph = graph;
  }

  @Nullable GraphNode demote(GraphNode node) {
    switch (node.operation()) {
      case BITCAST -> {
        return node.hasType(ValueType.F64)
            ? fromBits(node, node.operand(0))
            : bits(node.operand(0));
      }
      case LOAD -> {
        MemoryAccess access = MemoryRules.piece(node.access(), ValueType.I64, 0);
        return fromBits(node, graph.load(ValueType.I64, node.operand(0), access));
      }
      case STORE -> {
        MemoryAccess access = MemoryRules.piece(node.access(), ValueType.I64, 0);
        graph.store(bits(node.operand(0)), node.operand(1), access);
        return node;
      }
      case READ_VARIABLE -> {
        return fromBits(node, graph.read(node.variable().part(0, ValueType.I64)));
      }
      case WRITE_VARIABLE -> {
        return graph.write(node.variable().part(0, ValueType.I64), bits(node.operand(0)));
      }
      case SELECT -> {
        GraphNode test = node.operand(0);
        return node.heldIn(
            graph.select(test, bits(node.operand(1)), bits(node.operand(2))),
            graph.select(test, single(node.operand(1)), single(node.operand(2))));
      }
      default -> {
        // A fused operation promises a single rounding, so it cannot be done with less precision.
        return node.isPure() && !node.is(NAMED) && !node.is(Operation.FMA) ? compute(node) : null;
      }
    }
  }

  private GraphNode compute(GraphNode node) {
    List<GraphNode> operands = node.operands().stream().map(this::single).toList();
    ValueType type = node.hasType(ValueType.F64) ? ValueType.F32 : node.type();
    boolean isIdle = (node.is(FP_EXTEND) || node.is(FP_ROUND)) && operands.get(0).hasType(type);
    GraphNode result =
        isIdle
            ? operands.get(0)
            : graph.build(new GraphNode(node.operation(), type, node.detail(), operands));
    return node.hasType(ValueType.F64) ? node.heldIn(widen(result), result) : result;
  }

  private GraphNode fromBits(GraphNode node, GraphNode bits) {
    return node.heldIn(bits, narrow(bits));
  }

  private GraphNode bits(GraphNode value) {
    return value.isNumber() ? graph.constant(ValueType.I64, value.number()) : value.parts().get(0);
  }

  private GraphNode single(GraphNode value) {
    if (!value.hasType(ValueType.F64)) {
      return value;
    }
    return value.isNumber() ? narrow(bits(value)) : value.parts().get(1);
  }

  /** Rounds to nearest even. What would be subnormal becomes zero, as on the devices concerned. */
  private GraphNode narrow(GraphNode bits) {
    GraphNode magnitude = graph.apply(AND, bits, Long.MAX_VALUE);
    GraphNode odd = graph.apply(AND, graph.apply(SRL, magnitude, DROPPED_BITS), 1);
    GraphNode rounded =
        graph.apply(ADD, graph.apply(ADD, magnitude, odd), (1L << (DROPPED_BITS - 1)) - 1);
    GraphNode result =
        graph.apply(
            SUB, graph.apply(SRL, rounded, DROPPED_BITS), (long) EXPONENT_BIAS_DIFFERENCE << 23);
    result = choose(SETLT, result, 1L << 23, 0, result);
    result = choose(SETGT, result, 0x7F800000, 0x7F800000, result);
    result = choose(SETUGT, magnitude, 0x7FF0000000000000L, 0x7FC00000, result);
    GraphNode sign = graph.apply(AND, graph.apply(SRL, bits, Integer.SIZE), 0x80000000L);
    return graph.bitcast(
        graph.resize(graph.apply(OR, result, sign), ValueType.I32, ANY_EXTEND), ValueType.F32);
  }

  private GraphNode widen(GraphNode single) {
    GraphNode bits = graph.resize(graph.bitsOf(single), ValueType.I64, ZERO_EXTEND);
    GraphNode magnitude = graph.apply(AND, bits, Integer.MAX_VALUE);
    GraphNode moved = graph.apply(SHL, magnitude, DROPPED_BITS);
    GraphNode result =
        graph.select(
            graph.compare(SETUGE, magnitude, 0x7F800000),
            graph.apply(OR, moved, 0x7FF0000000000000L),
            graph.apply(ADD, moved, (long) EXPONENT_BIAS_DIFFERENCE << 52));
    GraphNode sign = graph.apply(SHL, graph.apply(AND, bits, 0x80000000L), Integer.SIZE);
    return graph.apply(OR, choose(SETULT, magnitude, 1L << 23, 0, result), sign);
  }

  private GraphNode choose(
      Condition condition, GraphNode tested, long limit, long then, GraphNode otherwise) {
    return graph.select(
        graph.compare(condition, tested, limit), graph.constant(otherwise.type(), then), otherwise);
  }
}
