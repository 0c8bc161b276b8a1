package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Moves neighbouring scalars with one instruction, where the target has it: as a vector, or else as
 * two or four values.
 */
final class VectorAccess {
  private static final int MOST_LANES = 16;

  private VectorAccess() {}

  /** Loads the parts from {@code first} on: several if it can, and otherwise one. */
  static List<GraphNode> load(
      FunctionContext context, List<ModuleLayout.Part> parts, int first, Place from) {
    ModuleLayout.Part part = parts.get(first);
    for (ValueType type : vectorTypes(context, parts, first, from)) {
      ModuleLayout.Part whole = new ModuleLayout.Part(type, part.offset());
      GraphNode draft = draft(context, Operation.LOAD, type, List.of(), whole, from);
      if (context.graph().isLegal(draft)) {
        return Lanes.of(context.graph(), context.graph().append(draft));
      }
    }
    for (int count : runLengths(parts, first, from)) {
      Operation operation = count == 4 ? Operation.LOAD_V4 : Operation.LOAD_V2;
      GraphNode draft = draft(context, operation, part.type(), List.of(), part, from);
      if (context.graph().isLegal(draft)) {
        return context
            .graph()
            .results(context.graph().build(draft), Collections.nCopies(count, part.type()));
      }
    }
    return List.of(context.load(part, from));
  }

  /** Stores the parts from {@code first} on, and returns how many. */
  static int store(
      FunctionContext context,
      List<ModuleLayout.Part> parts,
      List<GraphNode> values,
      int first,
      Place to) {
    ModuleLayout.Part part = parts.get(first);
    for (ValueType type : vectorTypes(context, parts, first, to)) {
      ModuleLayout.Part whole = new ModuleLayout.Part(type, part.offset());
      GraphNode vector = Lanes.join(context.graph(), values.subList(first, first + type.lanes()));
      GraphNode draft =
          draft(context, Operation.STORE, ValueType.OTHER, List.of(vector), whole, to);
      if (context.graph().isLegal(draft)) {
        context.graph().append(draft);
        return type.lanes();
      }
    }
    for (int count : runLengths(parts, first, to)) {
      Operation operation = count == 4 ? Operation.STORE_V4 : Operation.STORE_V2;
      List<GraphNode> stored = values.subList(first, first + count);
      GraphNode draft = draft(context, operation, ValueType.OTHER, stored, part, to);
      if (context.graph().isLegal(draft)) {
        context.graph().build(draft);
        return count;
      }
    }
    context.store(values.get(first), part.offset(), to);
    return 1;
  }

  private static GraphNode draft(
      FunctionContext context,
      Operation operation,
      ValueType type,
      List<GraphNode> values,
      ModuleLayout.Part first,
      Place place) {
    List<GraphNode> operands = new ArrayList<>(values);
    GraphNode address =
        context.graph().apply(Operation.ADD, (GraphNode) place.address(), first.offset());
    // The legalizer would move the address to a register pair, but it does not see this trial
    // access.
    boolean isInPair =
        first.type().isVector()
            && address.hasType(ValueType.I64)
            && context.graph().widestInteger() < Long.SIZE;
    operands.add(isInPair ? context.graph().bitcast(address, ValueType.F64) : address);
    return new GraphNode(
        operation, type, new Detail.Memory(place.access(first.type(), first.offset())), operands);
  }

  /** The legal vectors that the parts from {@code first} on could form, longest first. */
  private static List<ValueType> vectorTypes(
      FunctionContext context, List<ModuleLayout.Part> parts, int first, Place place) {
    ValueType element = parts.get(first).type();
    if (first + 1 == parts.size()
        || element.bits() % Byte.SIZE != 0
        || alignedLanes(parts.get(first), place) == 0) {
      return List.of();
    }
    return IntStream.iterate(
            alike(parts, first, MOST_LANES), count -> count > 1, count -> count - 1)
        .mapToObj(count -> context.graph().registersFor(element, count).get(0))
        .filter(ValueType::isVector)
        .distinct()
        .toList();
  }

  /** Of 4 and 2, the numbers of parts that are alike, adjacent, and aligned as a whole. */
  private static List<Integer> runLengths(List<ModuleLayout.Part> parts, int first, Place place) {
    long most = Math.min(alike(parts, first, 4), alignedLanes(parts.get(first), place));
    if (most < 2) {
      return List.of();
    }
    return most == 4 ? List.of(4, 2) : List.of(2);
  }

  /** How many such parts the alignment spans. Volatile accesses are never joined. */
  private static long alignedLanes(ModuleLayout.Part start, Place place) {
    return place.isVolatile()
        ? 0
        : Alignments.atOffset(place.alignment(), start.offset()) / start.type().bytes();
  }

  /** How many parts, up to {@code limit}, have one type and follow each other closely. */
  private static int alike(List<ModuleLayout.Part> parts, int first, int limit) {
    ModuleLayout.Part start = parts.get(first);
    long bytes = start.type().bytes();
    int alike = 1;
    while (alike < limit
        && first + alike < parts.size()
        && parts.get(first + alike).type().equals(start.type())
        && parts.get(first + alike).offset() == start.offset() + alike * bytes) {
      alike++;
    }
    return alike;
  }
}
