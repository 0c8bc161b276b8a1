package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.described.Placement.Placed;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.LibraryCall;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * One function's calls of library routines. Operations whose results come from one routine share a
 * call.
 */
final class RoutineCalls {
  /** What one call of a routine gave, such as a quotient and a remainder. */
  private record Answers(GraphNode call, Map<Operation, GraphNode> values) {}

  private final Legalizer graph;
  private final MachineDescription machine;
  private final Conventions conventions;
  private final CallLowering calls;

  /** By the block, the name of the routine and its operands. */
  private final Map<List<Object>, Answers> answers = new HashMap<>();

  RoutineCalls(
      Legalizer graph, MachineDescription machine, Conventions conventions, CallLowering calls) {
    this.graph = graph;
    this.machine = machine;
    this.conventions = conventions;
    this.calls = calls;
  }

  GraphNode call(LibraryCall routine, ValueType result, List<GraphNode> operands) {
    GraphNode target =
        graph.symbol(machine.pointer(), new Symbols(machine).ofRoutine(routine.name()));
    List<GraphNode> arguments = new ArrayList<>(operands);
    if (conventions.registersOf(routine).isPresent() && routine.operation().isShift()) {
      arguments.set(
          1, graph.resize(arguments.get(1), routine.operands().get(1), Operation.ZERO_EXTEND));
    }
    List<Object> key =
        List.of(
            graph.block(),
            routine.name(),
            arguments.stream().map(it -> it.isNumber() ? it.asValue() : (Object) it).toList());
    Answers known = answers.get(key);
    // A rule that fails takes back the call that it made.
    if (known != null
        && known.values().containsKey(routine.operation())
        && graph.block().nodes().lastIndexOf(known.call()) >= 0) {
      return requireNonNull(known.values().get(routine.operation()));
    }
    PassedValue value =
        calls.plain(
            routine.test().flatMap(it -> machine.callRules().comparisonResult()).orElse(result));
    List<PassedValue> parameters =
        arguments.stream().map(each -> calls.plain(each.type())).toList();
    List<List<GraphNode>> scalars = arguments.stream().map(List::of).toList();
    Placement placement = calls.place(conventions.of(routine), value, parameters, false);
    List<LibraryCall> uses = conventions.usesOf(routine);
    if (uses.size() < 2) {
      return calls.call(target, placement, scalars).get(0);
    }
    GraphNode call = calls.start(target, placement, new ArrayList<>(), scalars);
    List<Placed> results =
        uses.stream()
            .map(it -> calls.place(conventions.of(it), value, parameters, false).result())
            .toList();
    Iterator<GraphNode> words =
        calls
            .transfers()
            .read(results.stream().flatMap(it -> it.locations().stream()).toList())
            .iterator();
    Map<Operation, GraphNode> values = new EnumMap<>(Operation.class);
    for (int index = 0; index < uses.size(); index++) {
      values.put(
          uses.get(index).operation(), calls.transfers().join(results.get(index), words).get(0));
    }
    answers.put(key, new Answers(call, values));
    return requireNonNull(values.get(routine.operation()));
  }
}
