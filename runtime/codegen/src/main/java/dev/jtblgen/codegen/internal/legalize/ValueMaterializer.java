package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Materializes a value, through memory or from parts, when no instruction puts it in the register
 * class that is needed.
 */
final class ValueMaterializer {
  private static final List<Operation> EXTENSIONS =
      List.of(Operation.ANY_EXTEND, Operation.ZERO_EXTEND, Operation.SIGN_EXTEND);

  private final Legalizer graph;
  private final Legality legality;
  private final boolean computesConstants;
  private @Nullable IntFunction<GraphNode> slots;
  private @Nullable UnaryOperator<GraphNode> constants;

  ValueMaterializer(Legalizer graph, Legality legality) {
    this.graph = graph;
    this.legality = legality;
    this.computesConstants = legality.has(TargetProperty.COMPUTES_CONSTANTS);
  }

  void useSlots(IntFunction<GraphNode> addresses) {
    slots = addresses;
  }

  void useConstants(UnaryOperator<GraphNode> addresses) {
    constants = addresses;
  }

  /** Null for any other operation, or if there is no memory for it. */
  @Nullable GraphNode bitcastThroughMemory(GraphNode node) {
    if (slots == null || !node.is(Operation.BITCAST)) {
      return null;
    }
    if (constants != null && node.operand(0).is(Operation.CONSTANT)) {
      return graph.load(
          node.type(),
          constants.apply(node.operand(0)),
          new MemoryAccess(AddressSpace.GENERIC, node.type(), node.type().bytes(), false));
    }
    GraphNode address = slots.apply(node.type().bytes());
    graph.store(node.operand(0), address, privateAccess(node.operand(0).type()));
    return graph.load(node.type(), address, privateAccess(node.type()));
  }

  /** An extension between two classes, from whichever kind of extension has a pattern. */
  @Nullable GraphNode extendOtherwise(GraphNode node) {
    if (!EXTENSIONS.contains(node.operation())) {
      return null;
    }
    GraphNode narrow = node.operand(0);
    for (Operation other : EXTENSIONS) {
      if (legality.covers(other, node.type(), List.of(narrow.type()))) {
        GraphNode wide = graph.node(other, node.type(), narrow);
        return switch (node.operation()) {
          case SIGN_EXTEND ->
              graph.apply(Operation.SIGN_EXTEND_INREG, wide, graph.valueType(narrow.type()));
          case ZERO_EXTEND ->
              graph.apply(
                  Operation.AND,
                  wide,
                  graph.resize(
                      graph.constant(narrow.type(), -1), node.type(), Operation.ZERO_EXTEND));
          default -> wide;
        };
      }
    }
    return null;
  }

  /** The access of a value to a slot of its own in the frame. */
  private static MemoryAccess privateAccess(ValueType type) {
    return new MemoryAccess(AddressSpace.PRIVATE, type, type.bytes(), false);
  }

  /** Takes a covered node. It keeps its constants if its pattern needs them to be constants. */
  GraphNode withComputedConstants(GraphNode node) {
    if (!computesConstants || !hasConstantWithoutPattern(node)) {
      return node;
    }
    List<GraphNode> operands = node.operands().stream().map(this::computed).toList();
    GraphNode changed =
        graph.place(new GraphNode(node.operation(), node.type(), node.detail(), operands));
    return graph.isLegal(changed) ? changed : node;
  }

  private boolean hasConstantWithoutPattern(GraphNode node) {
    for (int at = 0; at < node.operandCount(); at++) {
      if (lacksPattern(node.operand(at))) {
        return true;
      }
    }
    return false;
  }

  /** A float that has no pattern comes from its bits, and a narrow integer from a wide one. */
  GraphNode computed(GraphNode value) {
    if (!computesConstants || !lacksPattern(value)) {
      return value;
    }
    ValueType type = value.type();
    ValueType source = type.isFloat() ? ValueType.integer(type.bits()) : widerWithPattern(value);
    return source == null
        ? value
        : graph.share(
            new GraphNode(
                type.isFloat() ? Operation.BITCAST : Operation.TRUNCATE,
                type,
                Detail.NONE,
                List.of(graph.constant(source, value.number()))));
  }

  private @Nullable ValueType widerWithPattern(GraphNode constant) {
    return legality.types().widerThan(constant.type()).stream()
        .filter(wide -> !lacksPattern(graph.constant(wide, constant.number())))
        .findFirst()
        .orElse(null);
  }

  private boolean lacksPattern(GraphNode value) {
    return value.isNumber()
        && !value.type().isVector()
        && legality.selector().select(value) == null;
  }
}
