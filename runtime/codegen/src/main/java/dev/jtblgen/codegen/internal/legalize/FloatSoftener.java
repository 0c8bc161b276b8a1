package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.MemoryAccess;
import org.jspecify.annotations.Nullable;

/**
 * Holds a float that no register holds in the integer of its width. Only moves are done here. The
 * rest is left to the expansions, which reach the integer through {@code bitconvert}.
 */
final class FloatSoftener {
  private final GraphBuilder graph;
  private final LegalTypes types;

  FloatSoftener(GraphBuilder graph, LegalTypes types) {
    this.graph = graph;
    this.types = types;
  }

  /** Whether the node only moves its value, whatever the bits mean. */
  static boolean isMove(GraphNode node) {
    return switch (node.operation()) {
      case BITCAST,
          BUILD_PAIR,
          EXTRACT_ELEMENT,
          LOAD,
          READ_VARIABLE,
          SELECT,
          STORE,
          WRITE_VARIABLE ->
          true;
      default -> false;
    };
  }

  /** Null if the node computes something. */
  @Nullable GraphNode soften(GraphNode node) {
    return switch (node.operation()) {
      case BITCAST -> fromBits(node, bits(node.operand(0)));
      case LOAD -> {
        ValueType integer = integerFor(node);
        MemoryAccess access = MemoryRules.piece(node.access(), integer, 0);
        yield fromBits(node, graph.load(integer, node.operand(0), access));
      }
      case STORE -> {
        GraphNode bits = bits(node.operand(0));
        graph.store(bits, node.operand(1), MemoryRules.piece(node.access(), bits.type(), 0));
        yield node;
      }
      case READ_VARIABLE -> fromBits(node, graph.read(node.variable().part(0, integerFor(node))));
      case WRITE_VARIABLE -> {
        GraphNode bits = bits(node.operand(0));
        yield graph.write(node.variable().part(0, bits.type()), bits);
      }
      case SELECT ->
          fromBits(
              node, graph.select(node.operand(0), bits(node.operand(1)), bits(node.operand(2))));
      default -> null;
    };
  }

  private GraphNode fromBits(GraphNode node, GraphNode bits) {
    return types.isSoftened(node.type())
        ? node.heldIn(bits, false)
        : graph.bitcast(bits, node.type());
  }

  private GraphNode bits(GraphNode value) {
    return types.isSoftened(value.type()) && !value.isNumber()
        ? value.parts().get(0)
        : graph.bitsOf(value);
  }

  private static ValueType integerFor(GraphNode value) {
    return ValueType.integer(value.type().bits());
  }
}
