package dev.jtblgen.ptx.internal;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.analysis.ControlFlow;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the loops that ptxas must be told not to unroll. */
final class NoUnrollLoops {
  private NoUnrollLoops() {}

  /** The labels of the headers of those loops. */
  static Set<String> labels(IrFunction function) {
    Set<String> labels = new HashSet<>();
    List<BasicBlock> blocks = function.blocks();
    Set<BasicBlock> headers = new HashSet<>();
    ControlFlow flow = null;
    for (BasicBlock latch : blocks) {
      Metadata.Node loop = latch.terminator().metadata().get("llvm.loop");
      if (loop != null && loop.elements().stream().anyMatch(NoUnrollLoops::forbidsUnrolling)) {
        flow = flow == null ? ControlFlow.of(function) : flow;
        for (BasicBlock next : latch.successors()) {
          if (flow.number(next) <= flow.number(latch)) {
            headers.add(next);
          }
        }
      }
    }
    for (int index = 0; index < blocks.size(); index++) {
      if (headers.contains(blocks.get(index))) {
        labels.add(Symbols.LABEL_PREFIX + index);
      }
    }
    return labels;
  }

  private static boolean forbidsUnrolling(Metadata property) {
    return property instanceof Metadata.Node node
        && ("llvm.loop.unroll.disable".equals(node.text(0))
            || ("llvm.loop.unroll.count".equals(node.text(0))
                && node.constant(1) instanceof Constant.Int count
                && count.isOne()));
  }
}
