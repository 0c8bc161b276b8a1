package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.analysis.ControlFlow;

/** Removes the blocks that the entry does not reach. The other passes rely on there being none. */
final class UnreachableBlocks {
  private UnreachableBlocks() {}

  static void remove(IrFunction function) {
    ControlFlow flow = ControlFlow.of(function);
    for (BasicBlock block : function.blocks()) {
      if (!flow.isReachable(block)) {
        OutgoingEdges.removePhiEntries(block);
        block.erase();
      }
    }
  }
}
