package dev.jtblgen.ir.analysis;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.IrFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The dominator tree of the reachable blocks of a function. */
public final class Dominators {
  private final ControlFlow flow;
  private final DominatorTree tree;

  private Dominators(ControlFlow flow) {
    this.flow = flow;
    this.tree = DominatorTree.of(flow.successorNumbers());
  }

  public static Dominators of(IrFunction function) {
    return new Dominators(ControlFlow.of(function));
  }

  public ControlFlow controlFlow() {
    return flow;
  }

  /** The same tree over the numbers of {@link #controlFlow}. */
  public DominatorTree tree() {
    return tree;
  }

  /** The immediate dominator; null for the entry and for unreachable blocks. */
  public @Nullable BasicBlock immediateDominator(BasicBlock block) {
    int number = flow.number(block);
    return number <= 0 ? null : flow.reversePostOrder().get(tree.parent(number));
  }

  /** Whether every path from the entry to {@code block} meets {@code dominator}. Constant time. */
  public boolean dominates(BasicBlock dominator, BasicBlock block) {
    int above = flow.number(dominator);
    int below = flow.number(block);
    return below < 0 || (above >= 0 && tree.dominates(above, below));
  }

  /** The reachable blocks, each followed directly by all those that it dominates. */
  public List<BasicBlock> preorder() {
    List<BasicBlock> blocks = new ArrayList<>();
    for (int number : tree.preorder()) {
      blocks.add(flow.reversePostOrder().get(number));
    }
    return blocks;
  }
}
