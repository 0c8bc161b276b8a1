package dev.jtblgen.ir.analysis;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.IrFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The blocks that the entry reaches, numbered in reverse post-order, and the edges among them. */
public final class ControlFlow {
  private final List<BasicBlock> blocks;
  private final Map<BasicBlock, Integer> numbers = new HashMap<>();

  private ControlFlow(IrFunction function) {
    List<BasicBlock> order = new ArrayList<>();
    Deque<BasicBlock> path = new ArrayDeque<>();
    Deque<List<BasicBlock>> untried = new ArrayDeque<>();
    numbers.put(function.entry(), 0);
    path.push(function.entry());
    untried.push(function.entry().successors());
    while (!path.isEmpty()) {
      List<BasicBlock> successors = untried.element();
      if (successors.isEmpty()) {
        untried.pop();
        order.add(path.pop());
        continue;
      }
      // Trying the last successor first puts the first one first in the result.
      BasicBlock successor = successors.remove(successors.size() - 1);
      if (numbers.putIfAbsent(successor, 0) == null) {
        path.push(successor);
        untried.push(successor.successors());
      }
    }
    Collections.reverse(order);
    for (int i = 0; i < order.size(); i++) {
      numbers.put(order.get(i), i);
    }
    blocks = Collections.unmodifiableList(order);
  }

  /** The graph of a function that is defined. */
  public static ControlFlow of(IrFunction function) {
    return new ControlFlow(function);
  }

  /** The reachable blocks, each before its successors except along the edges that close cycles. */
  public List<BasicBlock> reversePostOrder() {
    return blocks;
  }

  public boolean isReachable(BasicBlock block) {
    return numbers.containsKey(block);
  }

  /** The index of a block in the reverse post-order, or -1 if it is unreachable. */
  public int number(BasicBlock block) {
    return numbers.getOrDefault(block, -1);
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
