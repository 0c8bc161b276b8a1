package dev.jtblgen.codegen.internal.lower;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.analysis.ControlFlow;
import dev.jtblgen.ir.internal.analysis.DominatorTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Puts each block after those that lead to it, and keeps the blocks of a loop together. Otherwise
 * the order of the IR holds. Optimized IR often has a loop's exit before the loop, which costs two
 * jumps; and ptxas then unrolls the loop again, to several times the size.
 */
final class BlockOrder {
  /** Stands for the header of the blocks that are in no loop: the entry cannot be a real one. */
  private static final int NO_LOOP = 0;

  private BlockOrder() {}

  /** {@code written} is the order of the IR, and has no unreachable block. */
  static List<BasicBlock> of(List<BasicBlock> written, ControlFlow flow) {
    if (written.size() < 3) {
      return written;
    }
    int[][] successors = flow.successorNumbers();
    int[] rank = new int[successors.length];
    int[] waiting = new int[successors.length];
    boolean hasCycle = false;
    for (int index = 0; index < rank.length; index++) {
      rank[flow.number(written.get(index))] = index;
      for (int next : successors[index]) {
        waiting[next] += next > index ? 1 : 0;
        hasCycle |= next <= index;
      }
    }
    int[] header = hasCycle ? enclosingHeaders(successors) : new int[rank.length];
    List<@Nullable Queue<Integer>> ready = new ArrayList<>(Collections.nCopies(rank.length, null));
    for (int each : header) {
      if (ready.get(each) == null) {
        ready.set(each, new PriorityQueue<>());
      }
    }
    List<BasicBlock> order = new ArrayList<>(rank.length);
    int block = 0;
    while (true) {
      order.add(written.get(rank[block]));
      for (int next : successors[block]) {
        if (next > block && --waiting[next] == 0) {
          requireNonNull(ready.get(header[next])).add(rank[next]);
        }
      }
      if (order.size() == rank.length) {
        return order;
      }
      int loop = ready.get(block) == null ? header[block] : block;
      while (requireNonNull(ready.get(loop)).isEmpty()) {
        loop = header[loop];
      }
      block = flow.number(written.get(requireNonNull(ready.get(loop)).remove()));
    }
  }

  /** For each block, the header of the innermost natural loop around it, other than its own. */
  private static int[] enclosingHeaders(int[][] successors) {
    DominatorTree dominators = DominatorTree.of(successors);
    int[][] predecessors = DominatorTree.reverse(successors);
    int[] header = new int[successors.length];
    int[] outermost = new int[successors.length];
    Deque<Integer> work = new ArrayDeque<>();
    for (int candidate = successors.length - 1; candidate > 0; candidate--) {
      for (int latch : predecessors[candidate]) {
        if (dominators.dominates(candidate, latch)) {
          work.push(latch);
        }
      }
      while (!work.isEmpty()) {
        int member = representative(outermost, work.pop());
        if (member != candidate) {
          header[member] = candidate;
          outermost[member] = candidate;
          for (int before : predecessors[member]) {
            work.push(before);
          }
        }
      }
    }
    return header;
  }

  /** The header of the outermost loop found so far around a block; or else the block. */
  private static int representative(int[] outermost, int block) {
    int current = block;
    while (outermost[current] != NO_LOOP) {
      int above = outermost[current];
      if (outermost[above] != NO_LOOP) {
        outermost[current] = outermost[above];
      }
      current = above;
    }
    return current;
  }
}
