package dev.jtblgen.ir.internal.analysis;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.analysis.ControlFlow;

/** The dominator tree of the reachable blocks of a function. */
public final class Dominators {
  private final ControlFlow flow;
  private final DominatorTree tree;

  private Dominators(ControlFlow flow) {
    this.flow = flow;
    this.tree = DominatorTree.of(flow.successorNumbers());
  }

  public static Dominators of(ControlFlow flow) {
    return new Dominators(flow);
  }

  public ControlFlow controlFlow() {
    return flow;
  }

  /** The same tree over the numbers of {@link #controlFlow}. */
  public DominatorTree tree() {
    return tree;
  }

  /** Whether every path from the entry to {@code block} meets {@code dominator}. Constant time. */
  public boolean dominates(BasicBlock dominator, BasicBlock block) {
    int above = flow.number(dominator);
    int below = flow.number(block);
    return below < 0 || (above >= 0 && tree.dominates(above, below));
  }
}
