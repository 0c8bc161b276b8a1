package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.flags.WideOperands;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Does a wide operation as a chain of instructions, one for each word, that pass a carry on. Each
 * method gives null, and appends no link, if the target lacks a pattern for some link.
 */
final class CarryChains {
  private final Legalizer graph;
  private final Legality legality;
  private final LegalTypes types;

  CarryChains(Legalizer graph, Legality legality) {
    this.graph = graph;
    this.legality = legality;
    this.types = legality.types();
  }

  /** A sum or a difference. */
  @Nullable GraphNode arithmetic(GraphNode node) {
    if (!node.is(Operation.ADD) && !node.is(Operation.SUB)) {
      return null;
    }
    for (ValueType word : wordTypes(node.type())) {
      List<GraphNode> left = Halves.toWords(graph, node.operand(0), word);
      List<GraphNode> right = Halves.toWords(graph, node.operand(1), word);
      List<GraphNode> result = new ArrayList<>();
      // No carry leaves a word to which zero is added.
      int start = 0;
      for (; start < left.size() - 1; start++) {
        boolean isLeftIdle = node.is(Operation.ADD) && left.get(start).isConstant(0);
        if (!isLeftIdle && !right.get(start).isConstant(0)) {
          break;
        }
        result.add((isLeftIdle ? right : left).get(start));
      }
      List<GraphNode> upper =
          start == left.size() - 1
              ? List.of(graph.apply(node.operation(), left.get(start), right.get(start)))
              : appended(sum(node, word, start));
      if (upper != null) {
        result.addAll(upper);
        return Halves.fromWords(graph, result);
      }
    }
    return null;
  }

  /** Subtracting the negated constant may be cheaper than adding it, or may be the only way. */
  private @Nullable List<GraphNode> sum(GraphNode node, ValueType word, int start) {
    Function<GraphNode, List<GraphNode>> upperWords =
        value -> Halves.toWords(graph, value, word).stream().skip(start).toList();
    List<GraphNode> left = upperWords.apply(node.operand(0));
    GraphNode right = node.operand(1);
    List<GraphNode> plain =
        chain(node.is(Operation.ADD) ? "add" : "sub", left, upperWords.apply(right));
    if (!node.is(Operation.ADD) || !right.isNumber()) {
      return plain;
    }
    BigInteger upper = right.number().shiftRight(start * word.bits());
    GraphNode negated = graph.constant(right.type(), upper.negate().shiftLeft(start * word.bits()));
    List<GraphNode> other = chain("sub", left, upperWords.apply(negated));
    return plain == null
            || (other != null && constantsInRegisters(other) < constantsInRegisters(plain))
        ? other
        : plain;
  }

  private long constantsInRegisters(List<GraphNode> links) {
    return links.stream()
        .filter(link -> !legality.flags().isImmediate(link, link.operand(1)))
        .count();
  }

  /** Shifts an integer by one bit. Its words, the lowest first, have a type that registers hold. */
  @Nullable List<GraphNode> shiftByOne(Operation shift, List<GraphNode> words) {
    if (legality.flags().isEmpty()) {
      return null;
    }
    if (shift == Operation.SHL) {
      List<GraphNode> links = links("shlc", "shle", words.stream().map(List::of).toList());
      return appended(links != null ? links : chain("add", words, words));
    }
    List<GraphNode> downwards = new ArrayList<>(words);
    Collections.reverse(downwards);
    List<GraphNode> links =
        appended(
            links(
                shift == Operation.SRA ? "srac" : "srlc",
                "srle",
                downwards.stream().map(List::of).toList()));
    if (links != null) {
      Collections.reverse(links);
    }
    return links;
  }

  /** A comparison of integers that no single instruction compares. */
  @Nullable GraphNode compare(GraphNode node, Branches branches) {
    for (ValueType word : wordTypes(node.operand(0).type())) {
      Condition condition = node.operand(2).condition();
      List<GraphNode> left = new ArrayList<>(Halves.toWords(graph, node.operand(0), word));
      List<GraphNode> right = new ArrayList<>(Halves.toWords(graph, node.operand(1), word));
      // Equal words, as after an extension or a mask, decide nothing. Only the top one has a sign.
      for (int at = left.size() - 1; at >= 0 && left.size() > 1; at--) {
        if (left.get(at).equals(right.get(at))) {
          condition = at == left.size() - 1 ? condition.unsigned() : condition;
          left.remove(at);
          right.remove(at);
        }
      }
      while (left.size() > 1 && decidesNothing(condition, right.get(0))) {
        left.remove(0);
        right.remove(0);
      }
      if (left.size() == 1) {
        return graph.compare(condition, left.get(0), right.get(0));
      }
      GraphNode first = operand(left);
      GraphNode second = operand(right);
      if (first.isNumber() && second.isNumber()) {
        return graph.compare(condition, first, second);
      }
      GraphNode value = branches.compareWide(condition, first, second);
      if (value != null) {
        return node.heldIn(value, true);
      }
    }
    return null;
  }

  /** Whether the outcome is the same without a lowest word of the right operand. */
  private static boolean decidesNothing(Condition condition, GraphNode word) {
    return switch (condition.unsigned()) {
      case SETULT, SETUGE -> word.isConstant(0);
      case SETUGT, SETULE -> word.isConstant(-1);
      default -> false;
    };
  }

  private GraphNode operand(List<GraphNode> words) {
    if (!words.stream().allMatch(GraphNode::isNumber)) {
      return graph.place(WideOperands.of(words.stream().map(graph::inRegister).toList()));
    }
    int bits = words.get(0).type().bits();
    BigInteger number = BigInteger.ZERO;
    for (int at = 0; at < words.size(); at++) {
      number = number.or(GraphBuilder.unsigned(words.get(at).number(), bits).shiftLeft(at * bits));
    }
    return graph.constant(ValueType.integer(words.size() * bits), number);
  }

  /** The types that registers hold and that an integer can be cut into, the widest first. */
  private List<ValueType> wordTypes(ValueType whole) {
    List<ValueType> found = new ArrayList<>();
    ValueType type = whole;
    while (!legality.flags().isEmpty() && types.hasHalves(type)) {
      type = Halves.halfOf(type);
      if (types.isLegal(type)) {
        found.add(type);
      }
    }
    return found;
  }

  private @Nullable List<GraphNode> chain(
      String stem, List<GraphNode> left, List<GraphNode> right) {
    List<List<GraphNode>> operands = new ArrayList<>();
    for (int at = 0; at < left.size(); at++) {
      // Patterns expect the constant of a sum on the right.
      boolean swaps = stem.equals("add") && left.get(at).isNumber() && !right.get(at).isNumber();
      operands.add(
          swaps ? List.of(right.get(at), left.get(at)) : List.of(left.get(at), right.get(at)));
    }
    return links(stem + "c", stem + "e", operands);
  }

  private @Nullable List<GraphNode> links(
      String first, String rest, List<List<GraphNode>> operands) {
    // Whatever computes an operand comes before the first link.
    List<List<GraphNode>> held =
        operands.stream().map(each -> each.stream().map(graph::inRegister).toList()).toList();
    List<GraphNode> links = new ArrayList<>();
    for (List<GraphNode> each : held) {
      Detail name = new Detail.Name(links.isEmpty() ? first : rest, false);
      GraphNode link =
          new GraphNode(Operation.NAMED, each.get(0).type(), name, each)
              .linkedTo(links.isEmpty() ? null : links.get(links.size() - 1));
      if (!graph.isLegal(graph.place(link))) {
        return null;
      }
      links.add(link);
    }
    return links;
  }

  private @Nullable List<GraphNode> appended(@Nullable List<GraphNode> links) {
    if (links != null) {
      links.forEach(graph::append);
    }
    return links;
  }
}
