package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.ScalarTypes;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.LibraryCall;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The routines that a target may call for an operation. Immutable. */
public final class Library {
  public static final Library NONE = new Library(List.of(), ValueType.I32);

  /**
   * Builds the call of a routine, and returns its value. That of a comparison may have another
   * type.
   */
  public interface Caller {
    GraphNode call(LibraryCall routine, ValueType result, List<GraphNode> arguments);
  }

  private final Map<Operation, List<LibraryCall>> routines = new EnumMap<>(Operation.class);
  private final ValueType integer;

  public Library(List<LibraryCall> calls, ValueType pointer) {
    calls.forEach(
        each -> routines.computeIfAbsent(each.operation(), key -> new ArrayList<>()).add(each));
    this.integer = ScalarTypes.cInt(pointer);
  }

  /** Whether a routine does an operation, and gives this type. */
  public boolean has(Operation operation, ValueType type) {
    return routines.getOrDefault(operation, List.of()).stream()
        .anyMatch(it -> it.result().equals(type));
  }

  @Nullable LibraryCall find(GraphNode node) {
    for (LibraryCall each : routines.getOrDefault(node.operation(), List.of())) {
      if (node.hasType(each.result())
          && node.operand(0).hasType(each.operands().get(0))
          && (each.condition().isEmpty() || node.operand(2).isCondition(each.condition().get()))) {
        return each;
      }
    }
    return null;
  }

  GraphNode call(LibraryCall routine, GraphNode node, GraphBuilder graph, Caller caller) {
    if (routine.test().isPresent()) {
      GraphNode answer = caller.call(routine, integer, node.operands().subList(0, 2));
      return graph.compare(routine.test().get(), answer, 0);
    }
    List<GraphNode> arguments = new ArrayList<>(node.operands());
    if (node.operation().isShift()) {
      arguments.set(1, graph.resize(node.operand(1), integer, Operation.ZERO_EXTEND));
    }
    return caller.call(routine, node.type(), arguments);
  }
}
