package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Operation.SHL;
import static dev.jtblgen.mc.select.Operation.SRA;
import static dev.jtblgen.mc.select.Operation.SRL;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.KnownBits;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shifts an integer of several words by a constant. Whole words are moved. A machine that shifts
 * one bit at a time does the rest through the carry, in whichever direction is shorter.
 */
final class WordShifts {
  private final Legalizer graph;
  private final Legality legality;
  private final LegalTypes types;

  WordShifts(Legalizer graph, Legality legality) {
    this.graph = graph;
    this.legality = legality;
    this.types = legality.types();
  }

  /**
   * Takes a node whose type is legal, or too wide for a register. Null if there is no such rule.
   */
  @Nullable GraphNode expand(GraphNode node) {
    if (!node.operation().isShift() || !types.hasHalves(node.type())) {
      return null;
    }
    ValueType word = node.type();
    while (types.hasHalves(word)) {
      word = Halves.halfOf(word);
    }
    if (!types.isLegal(word)) {
      return null;
    }
    if (legality.coversBinary(node.operation(), word)) {
      List<GraphNode> chain =
          node.operand(1).isConstant(1)
              ? new CarryChains(graph, legality)
                  .shiftByOne(node.operation(), Halves.toWords(graph, node.operand(0), word))
              : null;
      if (chain != null) {
        return Halves.fromWords(graph, chain);
      }
      return types.isPair(node.type()) ? byShiftsOfHalves(node) : null;
    }
    if (!node.operand(1).is(Operation.CONSTANT)) {
      return null;
    }
    int amount =
        (int) Math.min(node.type().bits() - 1, node.operand(1).value() & Integer.MAX_VALUE);
    if (amount < word.bits() && isNative(node.operation(), node.operand(0))) {
      return null;
    }
    // A shift by whole pairs only moves them, so they are not taken apart.
    ValueType widest = ValueType.integer(types.widestInteger());
    boolean movesPairs = types.isPair(widest) && amount > 0 && amount % widest.bits() == 0;
    return Halves.fromWords(
        graph,
        shift(
            node.operation(),
            Halves.toWords(graph, node.operand(0), movesPairs ? widest : word),
            amount));
  }

  private @Nullable GraphNode byShiftsOfHalves(GraphNode node) {
    GraphNode held = new IntegerSplitter(graph, legality).split(node);
    return held == null ? null : graph.join(held.parts().get(0), held.parts().get(1));
  }

  private boolean isNative(Operation operation, GraphNode value) {
    return graph.isLegal(
        new GraphNode(
            operation, value.type(), Detail.NONE, value, graph.constant(value.type(), 1)));
  }

  private List<GraphNode> shift(Operation operation, List<GraphNode> words, int amount) {
    GraphNode top = words.get(words.size() - 1);
    int bits = top.type().bits();
    int moved = amount / bits;
    GraphNode fill =
        operation == SRA ? graph.apply(SRA, top, bits - 1) : graph.constant(top.type(), 0);
    List<GraphNode> kept =
        operation == SHL
            ? words.subList(0, words.size() - moved)
            : words.subList(moved, words.size());
    List<GraphNode> shifted =
        amount % bits == 0 ? kept : within(operation, kept, amount % bits, fill);
    List<GraphNode> filled = Collections.nCopies(moved, fill);
    return operation == SHL ? concat(filled, shifted) : concat(shifted, filled);
  }

  /** Shifts by less than a word. {@code fill} is the word that comes in. */
  private List<GraphNode> within(
      Operation operation, List<GraphNode> words, int amount, GraphNode fill) {
    int count = words.size();
    int bits = fill.type().bits();
    boolean isLeft = operation == SHL;
    // A zero word at the end where zeros are shifted in stays zero, as after an extension.
    if (count > 1 && words.get(isLeft ? 0 : count - 1).isConstant(0)) {
      return isLeft
          ? concat(words.subList(0, 1), within(SHL, words.subList(1, count), amount, fill))
          : concat(
              within(SRL, words.subList(0, count - 1), amount, fill),
              words.subList(count - 1, count));
    }
    if (count > 1
        && isLeft
        && legality.combines()
        && words.get(count - 1).isConstant(0)
        && KnownBits.tracks(fill.type())
        && words.get(count - 2).known().unsignedBits() + amount <= bits) {
      // No bit reaches the top word, as when a byte is put in its place.
      return concat(
          within(SHL, words.subList(0, count - 1), amount, fill), words.subList(count - 1, count));
    }
    if (count == 1) {
      return List.of(graph.apply(operation, words.get(0), amount));
    }
    if ((bits - amount) * (count + 1) + 1 < amount * count) {
      // Move one word too far, and shift back.
      List<GraphNode> back =
          repeated(
              isLeft ? SRL : SHL,
              isLeft ? concat(List.of(fill), words) : concat(words, List.of(fill)),
              bits - amount);
      if (back != null) {
        return isLeft ? back.subList(0, count) : back.subList(1, count + 1);
      }
    }
    List<GraphNode> forward = repeated(operation, words, amount);
    return forward != null ? forward : withoutCarry(operation, words, amount);
  }

  /** Null if no instructions pass a bit from word to word. */
  private @Nullable List<GraphNode> repeated(
      Operation operation, List<GraphNode> words, int times) {
    List<GraphNode> result = words;
    for (int step = 0; step < times && result != null; step++) {
      result = byOne(operation, result);
    }
    return result;
  }

  private @Nullable List<GraphNode> byOne(Operation operation, List<GraphNode> words) {
    List<GraphNode> chain = new CarryChains(graph, legality).shiftByOne(operation, words);
    if (chain != null) {
      return chain;
    }
    ValueType word = words.get(0).type();
    if (words.size() != 2 || !types.isPair(ValueType.integer(2 * word.bits()))) {
      return null;
    }
    GraphNode pair = Halves.fromWords(graph, words);
    if (operation == SHL
        && !isNative(SHL, pair)
        && legality.coversBinary(Operation.ADD, pair.type())) {
      return Halves.toWords(graph, graph.apply(Operation.ADD, pair, pair), word);
    }
    return isNative(operation, pair)
        ? Halves.toWords(graph, graph.apply(operation, pair, 1), word)
        : null;
  }

  private List<GraphNode> withoutCarry(Operation operation, List<GraphNode> words, int amount) {
    boolean isLeft = operation == SHL;
    List<GraphNode> result = new ArrayList<>();
    for (int at = 0; at < words.size(); at++) {
      GraphNode word = words.get(at);
      int giver = isLeft ? at - 1 : at + 1;
      result.add(
          giver < 0 || giver == words.size()
              ? graph.apply(operation, word, amount)
              : graph.apply(
                  Operation.OR,
                  graph.apply(isLeft ? SHL : SRL, word, amount),
                  graph.apply(isLeft ? SRL : SHL, words.get(giver), word.type().bits() - amount)));
    }
    return result;
  }

  private static List<GraphNode> concat(List<GraphNode> low, List<GraphNode> high) {
    List<GraphNode> all = new ArrayList<>(low);
    all.addAll(high);
    return all;
  }
}
