package dev.jtblgen.codegen.internal.layout;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Orders blocks by the method of Pettis and Hansen: edges join chains of blocks, in the order of
 * what they gain by falling through. The edge of an unconditional jump gains most, so a loop that
 * ended in one is rotated until its test is at the bottom.
 */
final class Chains {
  /** A block with a branch has two chances to lose its jump. */
  private static final double SHARE_OF_BRANCH = 0.5;

  /** The extra cost of a taken branch, in instructions, at the least. */
  private static final double TAKEN = 0.02;

  /** An arm that is as likely as this may follow its branch, to keep both arms near. */
  private static final double FAIR = 0.2;

  private static final double COLD = 0.01;

  private record Edge(Node from, Node to, double gain) {}

  /** Its blocks are linked through {@link #below}. */
  private static final class Chain {
    final Node head;
    Node tail;
    int rank;
    double frequency;

    Chain(Node node) {
      head = node;
      tail = node;
      rank = node.rank;
      frequency = node.frequency;
    }
  }

  private final Jumps jumps;
  private final Map<Node, Chain> byHead = new HashMap<>();
  private final Map<Node, Chain> byTail = new HashMap<>();
  private final Map<Node, Node> below = new HashMap<>();
  private final Node entry;

  private Chains(List<Node> nodes, Jumps jumps) {
    this.jumps = jumps;
    this.entry = nodes.get(0);
    for (Node node : nodes) {
      Chain chain = new Chain(node);
      byHead.put(node, chain);
      byTail.put(node, chain);
    }
  }

  static List<Node> order(List<Node> nodes, Jumps jumps, boolean isForSize) {
    Chains chains = new Chains(nodes, jumps);
    List<Edge> edges = new ArrayList<>();
    nodes.forEach(each -> addEdges(each, isForSize, edges));
    // Of equal edges, the one that fell through before does so again.
    edges.sort(
        Comparator.<Edge>comparingDouble(it -> -(float) it.gain())
            .thenComparingInt(it -> Math.abs(it.to().rank - it.from().rank - 1)));
    edges.forEach(each -> chains.consider(each.from(), each.to()));
    return chains.inOrder(isForSize);
  }

  private static void addEdges(Node node, boolean isForSize, List<Edge> edges) {
    Node.Branch branch = node.branch;
    if (node.next != null && branch == null) {
      edges.add(new Edge(node, node.next, node.frequency));
    } else if (node.next != null && branch != null) {
      edges.add(edgeOfBranch(node, node.next, 1 - branch.chance(), isForSize));
      edges.add(edgeOfBranch(node, branch.target(), branch.chance(), isForSize));
    }
  }

  /**
   * The edge of a conditional branch. A back edge gains nothing by falling through, so it comes
   * last.
   */
  private static Edge edgeOfBranch(Node from, Node to, double chance, boolean isForSize) {
    double share =
        SHARE_OF_BRANCH * Math.min(chance, 1 - chance) + (isForSize ? 0 : TAKEN * chance);
    return new Edge(from, to, to.rank <= from.rank ? 0 : share * from.frequency);
  }

  private void consider(Node from, Node to) {
    if (!canJoin(from, to)) {
      return;
    }
    Node chosen = to;
    Node.Branch branch = from.branch;
    if (branch != null) {
      boolean isTarget = branch.target().equals(to);
      Node other = isTarget ? requireNonNull(from.next) : branch.target();
      if ((isTarget ? 1 - branch.chance() : branch.chance()) >= FAIR
          && other.rank > from.rank
          && canJoin(from, other)
          && chainFrom(other).tail.rank < chainFrom(to).tail.rank) {
        chosen = other;
      }
    }
    Chain first = requireNonNull(byTail.remove(from));
    Chain second = requireNonNull(byHead.remove(chosen));
    below.put(from, chosen);
    first.tail = second.tail;
    first.rank = Math.min(first.rank, second.rank);
    first.frequency = Math.max(first.frequency, second.frequency);
    byTail.put(first.tail, first);
  }

  private Chain chainFrom(Node head) {
    return requireNonNull(byHead.get(head));
  }

  private boolean canJoin(Node from, Node to) {
    Chain first = byTail.get(from);
    return first != null
        && byHead.containsKey(to)
        && !to.equals(entry)
        && !first.head.equals(to)
        && (to.equals(from.next)
            || jumps.opposite(requireNonNull(from.branch).instruction()).isPresent());
  }

  /** Chains keep their order, so that branches stay short, but the cold ones go to the end. */
  private List<Node> inOrder(boolean isForSize) {
    List<Chain> chains = new ArrayList<>(byHead.values());
    chains.sort(
        Comparator.<Chain, Boolean>comparing(it -> !isForSize && it.frequency < COLD)
            .thenComparingInt(it -> it.rank));
    List<Node> order = new ArrayList<>();
    for (Chain chain : chains) {
      for (Node node = chain.head; node != null; node = below.get(node)) {
        order.add(node);
      }
    }
    return order;
  }
}
