package dev.jtblgen.ir.analysis;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.IrFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The blocks that the entry reaches, numbered in reverse post-order, and the edges among them. */
public final class ControlFlow {
  private static final int UNREACHED = 0;

  private final List<BasicBlock> blocks;

  /** One more than each block's place in the order, by {@link BasicBlock#number}. */
  private final int[] places;

  private ControlFlow(IrFunction function) {
    places = new int[function.numberLimit()];
    List<BasicBlock> order = new ArrayList<>();
    List<BasicBlock> path = new ArrayList<>();
    enter(function.entry(), path);
    while (!path.isEmpty()) {
      BasicBlock block = path.get(path.size() - 1);
      // Until the search ends, a block's entry is one more than its count of untried operands.
      int untried = places[block.number()] - 1;
      if (untried == 0) {
        order.add(path.remove(path.size() - 1));
        continue;
      }
      places[block.number()]--;
      // Trying the last successor first puts the first one first in the result.
      if (block.terminator().operand(untried - 1) instanceof BasicBlock successor
          && places[successor.number()] == UNREACHED) {
        enter(successor, path);
      }
    }
    Collections.reverse(order);
    for (int i = 0; i < order.size(); i++) {
      places[order.get(i).number()] = i + 1;
    }
    blocks = Collections.unmodifiableList(order);
  }

  private void enter(BasicBlock block, List<BasicBlock> path) {
    places[block.number()] = block.terminator().operandCount() + 1;
    path.add(block);
  }

  /** The graph of a function that is defined, and whose blocks all end in a terminator. */
  public static ControlFlow of(IrFunction function) {
    return new ControlFlow(function);
  }

  /** The reachable blocks, each before its successors except along the edges that close cycles. */
  public List<BasicBlock> reversePostOrder() {
    return blocks;
  }

  public boolean isReachable(BasicBlock block) {
    return number(block) >= 0;
  }

  /** The index of a block in the reverse post-order, or -1 if it is unreachable or newer. */
  public int number(BasicBlock block) {
    return block.number() < places.length ? places[block.number()] - 1 : -1;
  }

  /** The numbers of the successors of each block. */
  public int[][] successorNumbers() {
    int[][] edges = new int[blocks.size()][];
    for (int i = 0; i < edges.length; i++) {
      List<BasicBlock> successors = blocks.get(i).successors();
      edges[i] = new int[successors.size()];
      for (int j = 0; j < edges[i].length; j++) {
        edges[i][j] = number(successors.get(j));
      }
    }
    return edges;
  }
}
