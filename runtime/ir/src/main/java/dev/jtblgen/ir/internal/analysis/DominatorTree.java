package dev.jtblgen.ir.internal.analysis;

/**
 * The dominators of a graph of numbered nodes that node 0 all reaches, by Lengauer and Tarjan's
 * method with path compression: near-linear on every graph, and without recursion.
 */
public final class DominatorTree {
  private final int[] parent;
  private final int[] depth;
  private final int[] start;
  private final int[] size;

  private DominatorTree(int[][] successors) {
    int count = successors.length;
    Search search = new Search(successors);
    parent = search.immediateDominators();
    depth = new int[count];
    start = new int[count];
    size = new int[count];
    // A dominator precedes what it dominates in depth-first order.
    for (int i = count - 1; i >= 0; i--) {
      int node = search.nodes[i];
      size[node]++;
      if (i > 0) {
        size[parent[node]] += size[node];
      }
    }
    int[] placed = new int[count];
    for (int node = 1; node < count; node++) {
      start[node] = placed[parent[node]] + 1;
      placed[parent[node]] += size[node];
    }
    for (int i = 1; i < count; i++) {
      int node = search.nodes[i];
      start[node] += start[parent[node]];
      depth[node] = depth[parent[node]] + 1;
    }
  }

  public static DominatorTree of(int[][] successors) {
    return new DominatorTree(successors);
  }

  /** The predecessors of each node, once for each edge. */
  public static int[][] reverse(int[][] successors) {
    int[] counts = new int[successors.length];
    for (int[] targets : successors) {
      for (int target : targets) {
        counts[target]++;
      }
    }
    int[][] predecessors = new int[successors.length][];
    for (int node = 0; node < successors.length; node++) {
      predecessors[node] = new int[counts[node]];
    }
    for (int node = successors.length - 1; node >= 0; node--) {
      for (int target : successors[node]) {
        predecessors[target][--counts[target]] = node;
      }
    }
    return predecessors;
  }

  /** The immediate dominator, or -1 for node 0. */
  public int parent(int node) {
    return parent[node];
  }

  /** How many nodes strictly dominate this one. */
  public int depth(int node) {
    return depth[node];
  }

  /** A node dominates itself. */
  public boolean dominates(int dominator, int node) {
    return start[dominator] <= start[node] && start[node] < start[dominator] + size[dominator];
  }

  /** The nodes, each followed directly by those that it dominates; siblings in numeric order. */
  public int[] preorder() {
    int[] order = new int[parent.length];
    for (int node = 0; node < order.length; node++) {
      order[start[node]] = node;
    }
    return order;
  }

  /** The working state. Every array but {@code index} is indexed by depth-first number. */
  private static final class Search {
    private final int[][] predecessors;
    private final int[] index;
    private final int[] nodes;
    private final int[] treeParent;
    private final int[] semi;
    private final int[] ancestor;
    private final int[] best;
    private final int[] stack;

    Search(int[][] successors) {
      int count = successors.length;
      predecessors = reverse(successors);
      index = new int[count];
      nodes = new int[count];
      treeParent = new int[count];
      semi = new int[count];
      ancestor = new int[count];
      best = new int[count];
      stack = new int[count];
      int[] tried = new int[count];
      int reached = 1;
      for (int node = 0; node != 0 || tried[0] < successors[0].length; ) {
        if (tried[node] == successors[node].length) {
          node = nodes[treeParent[index[node]]];
          continue;
        }
        int target = successors[node][tried[node]++];
        if (target != 0 && index[target] == 0) {
          treeParent[reached] = index[node];
          nodes[reached] = target;
          index[target] = reached++;
          node = target;
        }
      }
      if (reached != count) {
        throw new IllegalArgumentException("node 0 does not reach every node");
      }
      for (int i = 0; i < count; i++) {
        semi[i] = i;
        best[i] = i;
        ancestor[i] = -1;
      }
    }

    int[] immediateDominators() {
      int count = nodes.length;
      int[] dominator = new int[count];
      // Node 0 is never in a bucket, so 0 ends the lists.
      int[] bucket = new int[count];
      int[] nextInBucket = new int[count];
      for (int i = count - 1; i > 0; i--) {
        for (int predecessor : predecessors[nodes[i]]) {
          semi[i] = Math.min(semi[i], semi[lowestOnPath(index[predecessor])]);
        }
        nextInBucket[i] = bucket[semi[i]];
        bucket[semi[i]] = i;
        int above = treeParent[i];
        ancestor[i] = above;
        for (int waiting = bucket[above]; waiting != 0; waiting = nextInBucket[waiting]) {
          int lowest = lowestOnPath(waiting);
          dominator[waiting] = semi[lowest] < semi[waiting] ? lowest : above;
        }
        bucket[above] = 0;
      }
      int[] result = new int[count];
      result[0] = -1;
      for (int i = 1; i < count; i++) {
        if (dominator[i] != semi[i]) {
          dominator[i] = dominator[dominator[i]];
        }
        result[nodes[i]] = nodes[dominator[i]];
      }
      return result;
    }

    private int lowestOnPath(int from) {
      int height = 0;
      for (int i = from; ancestor[i] >= 0 && ancestor[ancestor[i]] >= 0; i = ancestor[i]) {
        stack[height++] = i;
      }
      while (height > 0) {
        int i = stack[--height];
        if (semi[best[ancestor[i]]] < semi[best[i]]) {
          best[i] = best[ancestor[i]];
        }
        ancestor[i] = ancestor[ancestor[i]];
      }
      return best[from];
    }
  }
}
