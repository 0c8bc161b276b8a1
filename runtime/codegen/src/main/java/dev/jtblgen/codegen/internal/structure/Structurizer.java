package dev.jtblgen.codegen.internal.structure;

import dev.jtblgen.ir.internal.analysis.DominatorTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a graph into statements that run the same blocks in the same order.
 *
 * <p>Each reachable block appears once, and size and time are linear in the graph. A graph that is
 * already structured gets no flags, within three limits that keep the nesting bounded on every
 * graph: ifs {@value StatementWriter#MAX_DEPTH} deep, loops {@value LoopFinder#MAX_DEPTH} deep, and
 * {@value LoopExits#MAX_ABSORBED} blocks on the way to a break. (Rarely, a loop whose exits are two
 * joins that both return gets a flag that it could do without.)
 *
 * <p>Threads that part meet again as early as the graph allows: a join always stands after the
 * constructs that lead to it, and so does the one exit of a loop. Where a loop has several exits,
 * the graph alone cannot tell {@code if (c) { x; break; }} from an {@code x} that follows the loop,
 * so the caller says which blocks must stand outside.
 */
public final class Structurizer {
  /** Flags are numbered from 0 up to, but not including, this. */
  public static final int FLAGS = 2;

  private Structurizer() {}

  /**
   * The statements of a graph.
   *
   * @param successors for each block none, one, or the true and the false successor; 0 is the entry
   * @param convergent the blocks that threads must reach together: those with a barrier, or with a
   *     call that may hold one
   */
  public static List<Statement> structure(int[][] successors, BitSet convergent) {
    Node entry = new Node();
    List<Node> blocks = new ArrayList<>();
    for (int block = 0; block < successors.length; block++) {
      Node node = new Node();
      node.block = block;
      node.convergent = convergent.get(block);
      blocks.add(node);
    }
    entry.connect(blocks.get(0));
    for (Node node : blocks) {
      int[] targets = successors[node.block];
      if (targets.length > 2) {
        throw new IllegalArgumentException("block " + node.block + " has over two successors");
      }
      for (int i = 0; i < targets.length; i++) {
        if (i == 0 || targets[1] != targets[0]) {
          node.connect(blocks.get(targets[i]));
        }
      }
    }
    Region whole = new Region(entry, null);
    LoopFinder.find(whole, reversePostOrder(entry));
    List<Node> order = reversePostOrder(entry);
    findDominators(order);
    LoopExits.absorb(order);
    return StatementWriter.write(whole, order);
  }

  private static List<Node> reversePostOrder(Node entry) {
    List<Node> order = new ArrayList<>();
    Map<Node, Integer> untried = new HashMap<>(Map.of(entry, entry.edges.size()));
    Deque<Node> path = new ArrayDeque<>(List.of(entry));
    while (!path.isEmpty()) {
      Node node = path.element();
      int index = untried.getOrDefault(node, 0) - 1;
      if (index < 0) {
        order.add(path.pop());
        continue;
      }
      untried.put(node, index);
      Node target = node.edges.get(index).target;
      if (untried.putIfAbsent(target, target.edges.size()) == null) {
        path.push(target);
      }
    }
    Collections.reverse(order);
    return order;
  }

  private static void findDominators(List<Node> order) {
    for (int i = 0; i < order.size(); i++) {
      order.get(i).number = i;
    }
    int[][] successors = new int[order.size()][];
    for (Node node : order) {
      successors[node.number] = new int[node.edges.size()];
      for (int i = 0; i < node.edges.size(); i++) {
        Edge edge = node.edges.get(i);
        successors[node.number][i] = edge.target.number;
        if (edge.isForward()) {
          edge.target.forwardEntries++;
        } else {
          edge.target.backEntries++;
        }
      }
    }
    DominatorTree tree = DominatorTree.of(successors);
    for (int i = order.size() - 1; i > 0; i--) {
      Node parent = order.get(tree.parent(i));
      parent.dominated.add(order.get(i));
      parent.weight += order.get(i).weight;
    }
  }
}
