package dev.jtblgen.codegen.internal.coverage;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.NeededNodes;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.internal.select.FunctionSelector;
import dev.jtblgen.codegen.spi.Doubles;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Builds one operation in a block of its own, selects it, and says what it became. */
final class Prober {
  /** Builds the operands of an operation, and returns the operation's draft. */
  interface Draft {
    GraphNode make(Legalizer graph);
  }

  private final TargetTables tables;
  private final Legality legality;
  private final RegisterClasses classes;
  private final Optional<ValueType> pointer;

  Prober(Subject subject) {
    this.tables = subject.tables();
    this.legality = Legality.of(Outcome.SUBTARGET, tables, subject.machine(), Doubles.AS_DESCRIBED);
    this.classes =
        new RegisterClasses(
            tables.registers(),
            tables.instructions(),
            subject.machine().flatMap(MachineDescription::zeroRegister));
    this.pointer = subject.machine().map(MachineDescription::pointer);
  }

  /** A value about which nothing is known. */
  static GraphNode unknown(Legalizer graph, ValueType type) {
    return graph.read(new Variable(type));
  }

  boolean hasJumps() {
    return legality.covers(Operation.BR, ValueType.OTHER, List.of(ValueType.OTHER));
  }

  Outcome probe(Draft draft) {
    return attempt(
        graph -> {
          GraphNode node = draft.make(graph);
          int start = graph.block().nodes().size();
          GraphNode result = node.isLeaf() ? node : graph.build(node);
          boolean isNative =
              node.isLeaf() ? graph.isLegal(node) : isOneNode(node, computedFrom(start, graph));
          if (!node.hasType(ValueType.OTHER)) {
            graph.write(new Variable(node.type()), result);
          }
          return isNative;
        });
  }

  /** A branch on a comparison, as the layout of blocks makes it. */
  Outcome branch(Function<Legalizer, GraphNode> comparison, Operation branch) {
    return attempt(
        graph -> {
          GraphNode condition = graph.build(comparison.apply(graph));
          GraphBlock taken = new GraphBlock("taken");
          if (branch != Operation.BRCOND) {
            graph.perform(branch, condition);
          } else if (graph.branches().isPresent()) {
            graph.branches().get().branch(condition, true, taken, new GraphBlock("other"));
          } else {
            graph.perform(branch, condition, graph.label(taken));
          }
          // What the branch does not need, such as the comparison's value, is never selected.
          GraphNode test = graph.block().nodes().get(graph.block().nodes().size() - 1).operand(0);
          return test.is(Operation.SETCC)
              && test.operands().stream()
                  .allMatch(each -> each.isCopy() || each.is(Operation.CONDCODE));
        });
  }

  /** {@code work} says whether the operation was native. */
  private Outcome attempt(Predicate<Legalizer> work) {
    GraphBlock block = new GraphBlock("block");
    Legalizer graph = new Legalizer(legality, block);
    pointer.ifPresent(
        type ->
            graph.callLibraryThrough(
                (routine, result, arguments) -> {
                  graph.perform(Operation.CALL, graph.symbol(type, routine.name()));
                  return unknown(graph, result);
                }));
    pointer.ifPresent(type -> graph.passThroughMemoryAt(bytes -> unknown(graph, type)));
    try {
      boolean isNative = work.test(graph);
      NeededNodes.countUses(List.of(block));
      new FunctionSelector(legality.selector(), tables.instructions(), classes)
          .select(List.of(block));
      List<String> routines =
          block.nodes().stream()
              .filter(each -> each.is(Operation.CALL))
              .flatMap(each -> each.operands().stream())
              .filter(each -> each.is(Operation.GLOBAL_ADDRESS))
              .map(GraphNode::name)
              .filter(graph.routines()::contains)
              .distinct()
              .toList();
      if (!routines.isEmpty()) {
        return new Outcome(Outcome.Kind.LIBRARY, routines);
      }
      return isNative ? Outcome.NATIVE : Outcome.EXPANDED;
    } catch (IrException refusal) {
      return Outcome.impossible(refusal);
    }
  }

  private static List<GraphNode> computedFrom(int start, Legalizer graph) {
    return graph.block().nodes().stream().skip(start).filter(each -> !each.isCopy()).toList();
  }

  /** A truth value, and a narrow one that is loaded or stored, may be in any register. */
  private static boolean isOneNode(GraphNode draft, List<GraphNode> nodes) {
    if (nodes.size() != 1 || nodes.get(0).operation() != draft.operation()) {
      return false;
    }
    GraphNode node = nodes.get(0);
    if (draft.detail() instanceof Detail.Memory) {
      return node.access().type().equals(draft.access().type());
    }
    return draft.is(Operation.SETCC)
        ? node.operands().equals(draft.operands())
        : node.hasType(draft.type())
            && (draft.is(Operation.SELECT) || node.operands().equals(draft.operands()));
  }
}
