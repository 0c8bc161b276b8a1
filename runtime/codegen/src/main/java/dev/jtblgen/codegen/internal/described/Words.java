package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.described.Placement.Placed;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Converts between a value and the words that a call passes it in, which are in memory order. */
final class Words {
  private Words() {}

  /** One node for each location of a parameter that travels directly. */
  static List<GraphNode> split(Legalizer graph, Placed placed, List<GraphNode> scalars) {
    List<GraphNode> words = new ArrayList<>();
    Operation extension = placed.parameter().extension();
    for (int index = 0; index < scalars.size(); index++) {
      GraphNode scalar = scalars.get(index);
      List<Location> locations = placed.words().get(index);
      int bits = graph.wordsOf(scalar.type()).get(0).bits();
      for (int word = 0; word < locations.size(); word++) {
        long wordsBelow = graph.isBigEndian() ? locations.size() - 1 - word : word;
        GraphNode part = scalar;
        if (locations.size() > 1) {
          GraphNode whole =
              graph.resize(
                  graph.bitsOf(scalar), ValueType.integer(bits * locations.size()), extension);
          part =
              graph.resize(
                  graph.apply(Operation.SRL, whole, wordsBelow * bits),
                  ValueType.integer(bits),
                  extension);
        }
        words.add(convert(graph, part, locations.get(word).type(), extension));
      }
    }
    return words;
  }

  /** The scalars of such a parameter, from the nodes for its locations. */
  static List<GraphNode> join(Legalizer graph, Placed placed, Iterator<GraphNode> words) {
    List<GraphNode> scalars = new ArrayList<>();
    for (ValueType type : placed.parameter().scalars()) {
      int count = placed.words().get(scalars.size()).size();
      List<GraphNode> own = new ArrayList<>();
      while (own.size() < count) {
        own.add(words.next());
      }
      own = graph.inMemoryOrder(own);
      GraphNode value = own.get(0);
      if (count > 1) {
        ValueType word = graph.wordsOf(type).get(0);
        ValueType whole = ValueType.integer(word.bits() * count);
        value =
            graph.resize(
                convert(graph, value, word, Operation.ANY_EXTEND), whole, Operation.ZERO_EXTEND);
        for (int index = 1; index < count; index++) {
          GraphNode next = convert(graph, own.get(index), word, Operation.ANY_EXTEND);
          value =
              graph.apply(
                  Operation.OR,
                  value,
                  graph.apply(
                      Operation.SHL,
                      graph.resize(next, whole, Operation.ZERO_EXTEND),
                      (long) index * word.bits()));
        }
      }
      scalars.add(convert(graph, value, type, Operation.ANY_EXTEND));
    }
    return scalars;
  }

  private static GraphNode convert(
      Legalizer graph, GraphNode value, ValueType type, Operation extension) {
    if (value.hasType(type)) {
      return value;
    }
    if (value.type().isFloat() && type.isFloat()) {
      return graph.node(
          type.bits() > value.type().bits() ? Operation.FP_EXTEND : Operation.FP_ROUND,
          type,
          value);
    }
    return graph.bitcast(
        graph.resize(graph.bitsOf(value), ValueType.integer(type.bits()), extension), type);
  }
}
