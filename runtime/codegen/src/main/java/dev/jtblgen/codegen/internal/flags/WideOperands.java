package dev.jtblgen.codegen.internal.flags;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The operands of a {@code setcc} that a chain of instructions computes. Each is a wide constant,
 * or a node in no block whose operands are its words.
 */
public final class WideOperands {
  private static final String NAME = "jtblgen.words";

  private WideOperands() {}

  /** The integer that has these words, the lowest first. */
  public static GraphNode of(List<GraphNode> words) {
    ValueType type = ValueType.integer(words.size() * words.get(0).type().bits());
    return new GraphNode(Operation.NAMED, type, new Detail.Name(NAME, false), words);
  }

  static boolean areIn(GraphNode setcc) {
    return setcc.operand(0).isNamed(NAME) || setcc.operand(1).isNamed(NAME);
  }

  /** Whether both operands have words. A constant that had to be computed as a whole has none. */
  static boolean haveWords(GraphNode setcc) {
    return setcc.operands().stream().limit(2).allMatch(it -> it.isNamed(NAME) || it.isNumber());
  }

  private static GraphNode wordsIn(GraphNode setcc) {
    return setcc.operand(setcc.operand(0).isNamed(NAME) ? 0 : 1);
  }

  /** Where the comparison is in the IR. A branch that repeats it may be elsewhere. */
  static Position sourceOf(GraphNode setcc) {
    return wordsIn(setcc).position();
  }

  /** The words of one operand, the lowest first. */
  static List<GraphNode> words(GraphNode setcc, int index) {
    GraphNode value = setcc.operand(index);
    if (!value.isNumber()) {
      return value.operands();
    }
    List<GraphNode> words = new ArrayList<>();
    Map<BigInteger, GraphNode> known = new HashMap<>();
    for (GraphNode like : wordsIn(setcc).operands()) {
      int bits = like.type().bits();
      BigInteger word = GraphBuilder.unsigned(value.number().shiftRight(words.size() * bits), bits);
      words.add(
          known.computeIfAbsent(
              word.testBit(bits - 1) ? word.subtract(BigInteger.ONE.shiftLeft(bits)) : word,
              key -> new GraphNode(Operation.CONSTANT, like.type(), new Detail.Bits(key))));
    }
    return words;
  }
}
