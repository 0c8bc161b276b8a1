package dev.jtblgen.codegen.internal.flow;

import dev.jtblgen.ir.internal.analysis.DominatorTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/**
 * The loops of a graph whose entry is node 0, found in nearly linear time. A loop is named by its
 * header. A cycle with several entries has the one that the search meets first.
 */
public final class LoopNest {
  public static final int NONE = -1;

  /** Depth first, from 1. The descendants of a node end at its {@code left}. */
  private final int[] entered;

  private final int[] left;
  private final int[] enclosing;
  private final int[] depth;
  private final BitSet headers = new BitSet();
  private final List<Integer> reversePostOrder = new ArrayList<>();

  public LoopNest(int[][] successors) {
    entered = new int[successors.length];
    left = new int[successors.length];
    enclosing = new int[successors.length];
    depth = new int[successors.length];
    Arrays.fill(enclosing, NONE);
    List<Integer> preorder = search(successors);
    int[][] predecessors = DominatorTree.reverse(successors);
    int[] collapsed = new int[successors.length];
    Arrays.setAll(collapsed, node -> node);
    for (int at = preorder.size() - 1; at >= 0; at--) {
      collapse(preorder.get(at), predecessors, collapsed);
    }
    for (int node : preorder) {
      depth[node] =
          (enclosing[node] == NONE ? 0 : depth[enclosing[node]]) + (isHeader(node) ? 1 : 0);
    }
  }

  private List<Integer> search(int[][] successors) {
    List<Integer> preorder = new ArrayList<>();
    int[] followed = new int[successors.length];
    Deque<Integer> path = new ArrayDeque<>(List.of(0));
    while (!path.isEmpty()) {
      int node = path.peek();
      if (entered[node] == 0) {
        preorder.add(node);
        entered[node] = preorder.size();
      }
      if (followed[node] == successors[node].length) {
        left[node] = preorder.size();
        reversePostOrder.add(path.pop());
      } else if (entered[successors[node][followed[node]++]] == 0) {
        path.push(successors[node][followed[node] - 1]);
      }
    }
    Collections.reverse(reversePostOrder);
    return preorder;
  }

  private void collapse(int header, int[][] predecessors, int[] collapsed) {
    List<Integer> members = new ArrayList<>(List.of(header));
    for (int at = 0; at < members.size(); at++) {
      for (int before : predecessors[members.get(at)]) {
        int member = before;
        while (collapsed[member] != member) {
          collapsed[member] = collapsed[collapsed[member]];
          member = collapsed[member];
        }
        if (isBackEdge(member, header)) {
          headers.set(header);
          if (member != header) {
            collapsed[member] = header;
            enclosing[member] = header;
            members.add(member);
          }
        }
      }
    }
  }

  /** The nodes that the entry reaches. */
  public List<Integer> reversePostOrder() {
    return reversePostOrder;
  }

  boolean isBackEdge(int from, int to) {
    return entered[from] >= entered[to] && entered[from] <= left[to];
  }

  public boolean isHeader(int node) {
    return headers.get(node);
  }

  /** The innermost loop around a node, other than the one that it heads. */
  public int enclosing(int node) {
    return enclosing[node];
  }

  /** Whether an edge leaves the innermost loop of its source. */
  boolean isExit(int from, int to) {
    int loop = isHeader(from) ? from : enclosing[from];
    return loop != NONE && to != loop && enclosing[to] != loop;
  }

  /** How many loops a node is in. */
  public int depth(int node) {
    return depth[node];
  }
}
