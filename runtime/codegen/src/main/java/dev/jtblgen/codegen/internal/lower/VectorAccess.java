package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.layout.ModuleLayout;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Moves two or four neighbouring scalars with one instruction, where the target has it. */
final class VectorAccess {
  private VectorAccess() {}

  /** Loads the parts from {@code first} on: several if it can, and otherwise one. */
  static List<GraphNode> load(
      FunctionContext context, List<ModuleLayout.Part> parts, int first, Place from) {
    ModuleLayout.Part part = parts.get(first);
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
    operands.add(context.graph().apply(Operation.ADD, place.address(), first.offset()));
    return new GraphNode(
        operation, type, new Detail.Memory(place.access(first.type(), first.offset())), operands);
  }

  /** Of 4 and 2, the numbers of parts that are alike, adjacent, and aligned as a whole. */
  private static List<Integer> runLengths(List<ModuleLayout.Part> parts, int first, Place place) {
    ModuleLayout.Part start = parts.get(first);
    long bytes = start.type().bytes();
    int alike = 1;
    while (alike < 4
        && first + alike < parts.size()
        && parts.get(first + alike).type().equals(start.type())
        && parts.get(first + alike).offset() == start.offset() + alike * bytes) {
      alike++;
    }
    long most = Math.min(alike, DataLayout.alignmentAt(place.alignment(), start.offset()) / bytes);
    if (place.isVolatile() || most < 2) {
      return List.of();
    }
    return most == 4 ? List.of(4, 2) : List.of(2);
  }
}
