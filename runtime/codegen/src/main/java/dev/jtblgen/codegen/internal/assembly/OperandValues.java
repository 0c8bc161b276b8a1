package dev.jtblgen.codegen.internal.assembly;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.internal.lower.Lanes;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.List;

/** Converts between the scalars of an operand and the words that its registers hold. */
final class OperandValues {
  private final FunctionContext context;
  private final Legalizer graph;
  private final DataLayout data;

  OperandValues(FunctionContext context) {
    this.context = context;
    this.graph = context.graph();
    this.data = context.layout().data();
  }

  /** The type by which registers are chosen. An aggregate counts as an integer of its size. */
  ValueType typeOf(Type type) {
    List<ValueType> scalars = context.layout().scalars(type, context.position());
    if (scalars.isEmpty()) {
      throw graph.refuse("an operand of inline assembly cannot be empty");
    }
    if (isScalar(type)) {
      return scalars.get(0);
    }
    return type instanceof Type.Vector
            && graph.registersFor(scalars.get(0), scalars.size()).size() == 1
        ? scalars.get(0).times(scalars.size())
        : context.layout().scalar(integerLike(type), context.position());
  }

  private static boolean isScalar(Type type) {
    return !(type instanceof Type.Vector) && !Types.isAggregate(type);
  }

  private Type integerLike(Type type) {
    return new Type.Int((int) Math.min(1 << 16, data.allocationSize(type) * Byte.SIZE));
  }

  List<GraphNode> split(Type type, List<GraphNode> scalars, OperandRegisters holder) {
    ValueType word = holder.word();
    if (word.isVector()) {
      return List.of(graph.build(GraphNode.vectorOf(scalars)));
    }
    GraphNode value =
        isScalar(type) ? scalars.get(0) : throughMemory(type, scalars, integerLike(type)).get(0);
    if (value.hasType(word)) {
      return List.of(value);
    }
    GraphNode bits = resize(graph.bitsOf(value), holder.bits());
    List<GraphNode> words = new ArrayList<>();
    for (int at = 0; at < holder.count(); at++) {
      GraphNode shifted = graph.apply(Operation.SRL, bits, (long) at * word.bits());
      words.add(graph.bitcast(resize(shifted, word.bits()), word));
    }
    return words;
  }

  List<GraphNode> join(Type type, List<GraphNode> words) {
    GraphNode first = words.get(0);
    if (first.type().isVector()) {
      return Lanes.of(graph, first);
    }
    Type whole = isScalar(type) ? type : integerLike(type);
    ValueType wanted = context.layout().scalar(whole, context.position());
    GraphNode value = first;
    if (!first.hasType(wanted)) {
      int bits = first.type().bits();
      value = resize(graph.bitsOf(first), bits * words.size());
      for (int at = 1; at < words.size(); at++) {
        GraphNode next = resize(graph.bitsOf(words.get(at)), bits * words.size());
        value =
            graph.apply(Operation.OR, value, graph.apply(Operation.SHL, next, (long) at * bits));
      }
      value = graph.bitcast(resize(value, wanted.bits()), wanted);
    }
    return isScalar(type) ? List.of(value) : throughMemory(whole, List.of(value), type);
  }

  private GraphNode resize(GraphNode integer, int bits) {
    return graph.resize(integer, ValueType.integer(bits), Operation.ZERO_EXTEND);
  }

  private List<GraphNode> throughMemory(Type from, List<GraphNode> scalars, Type to) {
    return context.load(to, inFrame(from, scalars, to));
  }

  /** Stores a value where there is also room for one of the type {@code other}. */
  Place inFrame(Type type, List<GraphNode> scalars, Type other) {
    long alignment = Math.max(data.alignment(type), data.alignment(other));
    long size = Math.max(data.allocationSize(type), data.allocationSize(other));
    Place place =
        context.inFrame(context.frame().allocate(size, alignment, context.position()), alignment);
    context.store(type, scalars, place);
    return place;
  }
}
