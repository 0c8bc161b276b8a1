package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Operation.BUILD_PAIR;
import static dev.jtblgen.mc.select.Operation.CONSTANT;
import static dev.jtblgen.mc.select.Operation.EXTRACT_ELEMENT;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Splits and joins integers that are too wide for any register, or that a register pair holds. An
 * operation on a pair that has no pattern is done on the halves.
 */
final class Halves {
  private final Legalizer graph;
  private final Legality legality;
  private final LegalTypes types;

  Halves(Legalizer graph, Legality legality) {
    this.graph = graph;
    this.legality = legality;
    this.types = legality.types();
  }

  static ValueType halfOf(ValueType type) {
    return ValueType.integer(type.bits() / 2);
  }

  /** Halves an integer until its pieces have the type {@code word}. The lowest comes first. */
  static List<GraphNode> toWords(Legalizer graph, GraphNode value, ValueType word) {
    if (value.hasType(word)) {
      return List.of(value);
    }
    List<GraphNode> words = new ArrayList<>(toWords(graph, graph.half(value, 0), word));
    words.addAll(toWords(graph, graph.half(value, 1), word));
    return words;
  }

  /** The reverse of {@link #toWords}. */
  static GraphNode fromWords(Legalizer graph, List<GraphNode> words) {
    int middle = words.size() / 2;
    return middle == 0
        ? words.get(0)
        : graph.join(
            fromWords(graph, words.subList(0, middle)),
            fromWords(graph, words.subList(middle, words.size())));
  }

  /** The low half, 0, or the high half, 1, of a pair that is not a constant. */
  GraphNode half(GraphNode value, int index) {
    ValueType half = halfOf(value.type());

    if (value.is(BUILD_PAIR)) {
      return value.operand(index);
    }
    Optional<Register> own =
        value.detail() instanceof Detail.Fixed fixed
            ? types.pairs().half(fixed.register(), value.type(), index)
            : Optional.empty();
    return own.isPresent()
        ? graph.register(half, own.get())
        : graph.node(EXTRACT_ELEMENT, half, value, graph.constant(half, index));
  }

  /** The integer that has these halves. */
  GraphNode join(GraphNode low, GraphNode high) {
    int bits = low.type().bits();
    ValueType type = ValueType.integer(2 * bits);
    if (low.is(CONSTANT) && high.is(CONSTANT)) {
      return graph.constant(
          type, high.number().shiftLeft(bits).or(GraphBuilder.unsigned(low.number(), bits)));
    }
    if (!types.isPair(type)) {
      return new GraphNode(BUILD_PAIR, type, Detail.NONE, low, high).heldIn(low, high);
    }
    boolean wereParted =
        low.is(EXTRACT_ELEMENT)
            && low.operand(1).isConstant(0)
            && high.is(EXTRACT_ELEMENT)
            && high.operand(1).isConstant(1)
            && low.operand(0).equals(high.operand(0))
            && low.operand(0).hasType(type);
    return wereParted ? low.operand(0) : graph.node(BUILD_PAIR, type, low, high);
  }

  /** Does an operation on a register pair on its halves. Null for any other legal node. */
  @Nullable GraphNode split(GraphNode node) {
    boolean isByOperand = node.is(Operation.STORE) || node.is(Operation.TRUNCATE);
    ValueType type = (isByOperand ? node.operand(0) : node).type();
    if (!types.isPair(type)) {
      return null;
    }
    ValueType half = halfOf(type);
    boolean suits =
        switch (node.operation()) {
          case ADD, AND, BITREVERSE, BSWAP, CTLZ, CTPOP, OR, SUB, XOR -> true;
          case MUL -> legality.coversBinary(Operation.MUL, half);
          case ANY_EXTEND, SIGN_EXTEND, ZERO_EXTEND -> node.operand(0).type().bits() <= half.bits();
          case TRUNCATE -> node.type().bits() <= half.bits();
          case LOAD, STORE -> node.access().type().equals(type);
          default -> false;
        };
    GraphNode result = suits ? new IntegerSplitter(graph, legality).split(node) : null;
    return node.equals(result) && !isByOperand
        ? join(node.parts().get(0), node.parts().get(1))
        : result;
  }

  /**
   * Writes the halves of a {@code build_pair} straight to those of a physical register, as for an
   * argument, which saves a virtual pair. Null for any other node.
   */
  @Nullable GraphNode writeApart(GraphNode node) {
    if (!node.is(Operation.WRITE_VARIABLE) || !node.operand(0).is(BUILD_PAIR)) {
      return null;
    }
    GraphNode value = node.operand(0);
    Optional<Register> whole = node.variable().register();
    Optional<Register> low = whole.flatMap(it -> types.pairs().half(it, value.type(), 0));
    Optional<Register> high = whole.flatMap(it -> types.pairs().half(it, value.type(), 1));
    if (low.isEmpty()
        || high.isEmpty()
        || value.operands().stream().anyMatch(it -> it.is(Operation.REGISTER))) {
      return null;
    }
    graph.write(Variable.in(halfOf(value.type()), low.get()), value.operand(0));
    return graph.write(Variable.in(halfOf(value.type()), high.get()), value.operand(1));
  }
}
