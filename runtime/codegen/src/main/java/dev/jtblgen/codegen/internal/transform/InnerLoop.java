package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.ControlFlow;
import dev.jtblgen.ir.internal.analysis.Dominators;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A loop that holds no other, and has one edge into it and one edge back.
 *
 * @param spine the blocks that run in each whole iteration, in order from the header to the latch
 */
record InnerLoop(BasicBlock entry, List<BasicBlock> spine, Set<BasicBlock> blocks) {
  static List<InnerLoop> in(ControlFlow flow) {
    Dominators dominators = Dominators.of(flow);
    List<InnerLoop> loops = new ArrayList<>();
    for (BasicBlock header : flow.reversePostOrder()) {
      List<BasicBlock> sources = new ArrayList<>(header.predecessors());
      sources.sort(Comparator.comparingInt(flow::number));
      if (sources.size() == 2
          && !dominators.dominates(header, sources.get(0))
          && dominators.dominates(header, sources.get(1))) {
        Set<BasicBlock> blocks = bodyOf(header, sources.get(1), flow);
        if (blocks != null) {
          List<BasicBlock> spine =
              blocks.stream()
                  .filter(each -> dominators.dominates(each, sources.get(1)))
                  .sorted(Comparator.comparingInt(flow::number))
                  .toList();
          loops.add(new InnerLoop(sources.get(0), spine, blocks));
        }
      }
    }
    return loops;
  }

  /** Null if the body has a cycle of its own. */
  private static @Nullable Set<BasicBlock> bodyOf(
      BasicBlock header, BasicBlock latch, ControlFlow flow) {
    Set<BasicBlock> blocks = new HashSet<>(List.of(header));
    List<BasicBlock> pending = new ArrayList<>(List.of(latch));
    while (!pending.isEmpty()) {
      BasicBlock block = pending.remove(pending.size() - 1);
      if (blocks.add(block)) {
        for (BasicBlock source : block.predecessors()) {
          if (flow.number(source) >= flow.number(block)) {
            return null;
          }
          pending.add(source);
        }
      }
    }
    return blocks;
  }

  BasicBlock header() {
    return spine.get(0);
  }

  BasicBlock latch() {
    return spine.get(spine.size() - 1);
  }

  boolean isInvariant(Value value) {
    return !(value instanceof Instruction defined && blocks.contains(defined.block()));
  }

  /** Builds what runs once, before the loop. */
  IrBuilder before() {
    return IrBuilder.before(entry.terminator());
  }
}
