package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.NarrowValues;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The words that a call passes one scalar in, and the conversions between the two.
 *
 * @param whole the type that the scalar has before it is cut
 * @param word the type of each part; a location may be wider
 * @param locations in memory order
 */
record Words(ValueType whole, ValueType word, List<Location> locations) {
  /** The scalars of an argument that was placed as a whole. */
  static List<Words> of(Location.InPieces argument, Legalizer graph, RegisterInfo registers) {
    List<Words> all = new ArrayList<>();
    int bits = argument.type().bits();
    int start = 0;
    for (ValueType member : argument.members()) {
      int end = start + (member.bits() + bits - 1) / bits;
      Words words = new Words(member, argument.type(), argument.pieces().subList(start, end));
      all.add(words.inWiderRegisters(graph, registers).orElse(words));
      start = end;
    }
    return all;
  }

  /** Pieces that together are a register, such as a pair of bytes, need not be taken apart. */
  private Optional<Words> inWiderRegisters(Legalizer graph, RegisterInfo registers) {
    ValueType wide = graph.wordsOf(whole).get(0);
    int count = wide.bits() / word.bits();
    if (count < 2 || locations.size() % count != 0) {
      return Optional.empty();
    }
    List<Location> joined = new ArrayList<>();
    for (int start = 0; start < locations.size(); start += count) {
      List<Register> parts = new ArrayList<>();
      for (Location each : locations.subList(start, start + count)) {
        if (each instanceof Location.InRegister in) {
          parts.add(graph.isBigEndian() ? 0 : parts.size(), in.register());
        }
      }
      Optional<Register> register =
          registers.classes().stream()
              .filter(each -> each.isAllocatable() && each.types().contains(wide))
              .flatMap(each -> each.members().stream())
              .filter(each -> parts.size() == count && partsOf(each, registers).equals(parts))
              .findFirst();
      if (register.isEmpty()) {
        return Optional.empty();
      }
      joined.add(new Location.InRegister(wide, register.get()));
    }
    return Optional.of(new Words(whole, wide, joined));
  }

  /** The lowest first. */
  private static List<Register> partsOf(Register register, RegisterInfo registers) {
    return registers.describe(register).subRegisters().entrySet().stream()
        .sorted(Comparator.comparingInt(each -> registers.range(each.getKey()).offset()))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** One node for each location. */
  List<GraphNode> split(Legalizer graph, GraphNode scalar, Operation extension) {
    GraphNode value = convert(graph, scalar, whole, extension);
    int count = locations.size();
    List<GraphNode> words = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      GraphNode part = value;
      if (count > 1) {
        long wordsBelow = graph.isBigEndian() ? count - 1 - index : index;
        GraphNode bits =
            graph.resize(graph.bitsOf(value), ValueType.integer(word.bits() * count), extension);
        part =
            graph.resize(
                graph.apply(Operation.SRL, bits, wordsBelow * word.bits()),
                ValueType.integer(word.bits()),
                extension);
      }
      words.add(convert(graph, part, locations.get(index).type(), extension));
    }
    return words;
  }

  /** The scalar, from the nodes for its locations. */
  GraphNode join(Legalizer graph, ValueType type, Iterator<GraphNode> words) {
    return join(graph, type, words, Operation.ANY_EXTEND);
  }

  /** The same for a scalar that the other side of the call has extended. */
  GraphNode join(Legalizer graph, ValueType type, Iterator<GraphNode> words, Operation extension) {
    List<GraphNode> own = new ArrayList<>();
    while (own.size() < locations.size()) {
      own.add(words.next());
    }
    own = graph.inMemoryOrder(own);
    GraphNode value = own.get(0);
    // Some conventions of wider machines extend only to 32 bits.
    if (own.size() == 1 && value.type().bits() <= Integer.SIZE && whole.isInteger()) {
      NarrowValues.assumeExtended(graph, value, type, extension);
    }
    if (own.size() > 1) {
      value = widened(graph, value);
      for (int index = 1; index < own.size(); index++) {
        value =
            graph.apply(
                Operation.OR,
                value,
                graph.apply(
                    Operation.SHL, widened(graph, own.get(index)), (long) index * word.bits()));
      }
    }
    return convert(
        graph, convert(graph, value, whole, Operation.ANY_EXTEND), type, Operation.ANY_EXTEND);
  }

  private GraphNode widened(Legalizer graph, GraphNode part) {
    return graph.resize(
        convert(graph, part, ValueType.integer(word.bits()), Operation.ANY_EXTEND),
        ValueType.integer(word.bits() * locations.size()),
        Operation.ZERO_EXTEND);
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
