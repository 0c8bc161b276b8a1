package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.analysis.ControlFlow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The loops of a function. They stay valid until an edge changes. */
final class Loops {
  private final ControlFlow flow;
  private final NaturalLoops nest;
  private final Map<Integer, Loop> byHeader = new LinkedHashMap<>();

  Loops(IrFunction function) {
    flow = ControlFlow.of(function);
    nest = new NaturalLoops(flow.successorNumbers());
    List<BasicBlock> blocks = flow.reversePostOrder();
    for (int block = 0; block < blocks.size(); block++) {
      if (nest.headerOf(block) == block) {
        byHeader.put(block, new Loop(this, blocks.get(block)));
        Loop outer = byHeader.get(nest.outerHeader(block));
        if (outer != null) {
          outer.noteInnerLoop();
        }
      }
      Loop own = byHeader.get(nest.headerOf(block));
      if (own != null) {
        own.ownBlocks().add(blocks.get(block));
      }
    }
  }

  /** Each loop before those inside it. */
  List<Loop> outerFirst() {
    return new ArrayList<>(byHeader.values());
  }

  /** Each loop before the one around it. */
  List<Loop> innerFirst() {
    List<Loop> loops = outerFirst();
    Collections.reverse(loops);
    return loops;
  }

  /** The blocks, each directly before those that it dominates. */
  List<BasicBlock> dominatorsFirst() {
    return Arrays.stream(nest.dominators().preorder())
        .mapToObj(flow.reversePostOrder()::get)
        .toList();
  }

  /** The innermost loop around a block. */
  @Nullable Loop around(BasicBlock block) {
    return flow.isReachable(block) ? byHeader.get(nest.headerOf(flow.number(block))) : null;
  }

  boolean isInside(BasicBlock block, BasicBlock header) {
    return flow.isReachable(block) && nest.contains(flow.number(header), flow.number(block));
  }

  boolean dominates(BasicBlock above, BasicBlock below) {
    return flow.isReachable(above)
        && flow.isReachable(below)
        && nest.dominators().dominates(flow.number(above), flow.number(below));
  }
}
