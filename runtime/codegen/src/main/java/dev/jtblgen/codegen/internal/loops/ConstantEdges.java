package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.codegen.internal.flow.BranchPrediction;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.ControlFlow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Splits the edges on which phis take constants, where that pays. A phi is otherwise assigned
 * before the branch, even when the branch goes the other way. Edges with equal values share their
 * new block.
 */
final class ConstantEdges {
  /** The executed instructions that must be saved for each that is added to the code. */
  private static final double OF_GROWTH = 0.5;

  private static final int MOST_PHIS = 8;

  private record Edges(BasicBlock target, List<Value> values) {}

  private ConstantEdges() {}

  static void split(IrFunction function) {
    Map<Edges, List<BasicBlock>> alike = new LinkedHashMap<>();
    for (BasicBlock target : function.blocks()) {
      List<Instruction> phis = target.phis();
      if (!phis.isEmpty() && phis.size() <= MOST_PHIS) {
        collect(target, phis, alike);
      }
    }
    if (alike.isEmpty()) {
      return;
    }
    BranchPrediction prediction = new BranchPrediction(ControlFlow.of(function));
    alike.entrySet().removeIf(each -> !pays(each.getKey(), each.getValue(), prediction));
    alike.forEach((edges, sources) -> LoopEdges.insert(sources, edges.target));
  }

  private static void collect(
      BasicBlock target, List<Instruction> phis, Map<Edges, List<BasicBlock>> alike) {
    for (BasicBlock source : target.predecessors()) {
      if (source.terminator().operandCount() > 1 && LoopEdges.hasPlainEdges(source)) {
        List<Value> values = new ArrayList<>();
        for (Instruction phi : phis) {
          values.add(phi.incomingValueFor(source));
        }
        if (constantsIn(values) > 0) {
          alike.computeIfAbsent(new Edges(target, values), key -> new ArrayList<>()).add(source);
        }
      }
    }
  }

  private static int constantsIn(List<Value> values) {
    int count = 0;
    for (Value each : values) {
      count +=
          each instanceof Constant.Int || each instanceof Global || each instanceof Constant.Null
              ? 1
              : 0;
    }
    return count;
  }

  private static boolean pays(Edges edges, List<BasicBlock> sources, BranchPrediction prediction) {
    int constants = constantsIn(edges.values);
    boolean isSmall = edges.target.function().isOptimizedForSize();
    // A return takes the place of the jump to it.
    int jump = edges.target.firstNonPhi().is(Opcode.RET) ? 0 : 1;
    int growth = constants + 1;
    double gain = 0;
    Set<BasicBlock> all = new HashSet<>(sources);
    for (BasicBlock source : sources) {
      double first = prediction.likelihood(source);
      double chance = source.successors().get(0).equals(edges.target) ? first : 1 - first;
      // A chain of tests assigns the phis only once.
      int before =
          source.hasOnePredecessor() && all.contains(source.predecessors().get(0)) ? 0 : constants;
      gain += before - chance * (constants + jump);
      growth -= before;
    }
    return isSmall ? growth < 0 : gain > 0 && gain >= OF_GROWTH * growth;
  }
}
