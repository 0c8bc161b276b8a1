package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.ir.internal.analysis.DominatorTree;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * The natural loops of a graph whose nodes are all reachable from node 0. A loop is identified by
 * its header.
 */
final class NaturalLoops {
  static final int NONE = -1;

  private final DominatorTree dominators;
  private final int[] headers;
  private final int[] outer;

  /** For each header, the place of its loop in a preorder of the tree of loops. */
  private final int[] start;

  /** For each header, how many loops its subtree has, counting its own. */
  private final int[] size;

  NaturalLoops(int[][] successors) {
    int count = successors.length;
    dominators = DominatorTree.of(successors);
    headers = new int[count];
    outer = new int[count];
    start = new int[count];
    size = new int[count];
    Arrays.fill(headers, NONE);
    Arrays.fill(outer, NONE);
    int[][] predecessors = DominatorTree.reverse(successors);
    int[] order = dominators.preorder();
    int[] collapsed = new int[count];
    Arrays.setAll(collapsed, node -> node);
    for (int at = count - 1; at >= 0; at--) {
      gather(order[at], predecessors, collapsed);
    }
    int[] next = new int[count];
    int nextOutermost = 0;
    for (int header : order) {
      if (outer[header] == NONE) {
        start[header] = nextOutermost;
        nextOutermost += size[header];
      } else {
        start[header] = next[outer[header]];
        next[outer[header]] += size[header];
      }
      next[header] = start[header] + 1;
    }
  }

  /** Inner loops have been found, and each is collapsed into its header. */
  private void gather(int header, int[][] predecessors, int[] collapsed) {
    Deque<Integer> pending = new ArrayDeque<>();
    for (int source : predecessors[header]) {
      if (dominators.dominates(header, source)) {
        pending.push(source);
        headers[header] = header;
        size[header] = 1;
      }
    }
    while (!pending.isEmpty()) {
      int member = pending.pop();
      while (collapsed[member] != member) {
        collapsed[member] = collapsed[collapsed[member]];
        member = collapsed[member];
      }
      if (member != header) {
        collapsed[member] = header;
        (headers[member] == member ? outer : headers)[member] = header;
        size[header] += size[member];
        for (int source : predecessors[member]) {
          pending.push(source);
        }
      }
    }
  }

  DominatorTree dominators() {
    return dominators;
  }

  /** The header of the innermost loop around a node, or {@link #NONE}. */
  int headerOf(int node) {
    return headers[node];
  }

  /** The header of the loop around a loop, or {@link #NONE}. */
  int outerHeader(int header) {
    return outer[header];
  }

  boolean contains(int header, int node) {
    int own = headers[node];
    return own != NONE && start[own] >= start[header] && start[own] < start[header] + size[header];
  }
}
