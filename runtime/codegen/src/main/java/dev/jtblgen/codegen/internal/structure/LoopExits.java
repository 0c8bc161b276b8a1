package dev.jtblgen.codegen.internal.structure;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Moves the blocks on the way to a break or a return into their loop, until the loop has only one
 * place to go on to. Such blocks are on no cycle, but leaving them outside would take a flag.
 */
final class LoopExits {
  /** Anything longer is taken to follow the loop. This also bounds how far the nesting grows. */
  static final int MAX_ABSORBED = 64;

  /** A node outside the loop with all that it dominates, and the edges that leave that part. */
  private record Arm(Set<Node> nodes, List<Edge> exits, Node root, boolean join)
      implements Comparable<Arm> {
    /**
     * Arms that only return come first, since absorbing them removes an exit from the loop. Joins
     * come last, since a join is more likely to be the code after the loop.
     */
    @Override
    public int compareTo(Arm other) {
      int order = Boolean.compare(!exits.isEmpty(), !other.exits.isEmpty());
      order = order != 0 ? order : Boolean.compare(join, other.join);
      order = order != 0 ? order : root.weight - other.root.weight;
      return order != 0 ? order : root.number - other.root.number;
    }
  }

  private final Region loop;
  private final Map<Node, List<Edge>> targets = new LinkedHashMap<>();
  private final PriorityQueue<Arm> ready = new PriorityQueue<>();

  private LoopExits(Region loop) {
    this.loop = loop;
  }

  /** Goes backwards through the nodes, so that a loop is done after all that it dominates. */
  static void absorb(List<Node> order) {
    Map<Region, List<Node>> members = new HashMap<>();
    for (Node node : order) {
      members.putIfAbsent(node.region(), new ArrayList<>());
    }
    for (int i = order.size() - 1; i > 0; i--) {
      Node node = order.get(i);
      Region region = node.region();
      List<Node> direct = requireNonNull(members.get(region));
      direct.add(node);
      if (node.isLoopHeader()) {
        new LoopExits(region).shrink(direct);
        requireNonNull(members.get(region.parent)).add(node);
      }
    }
  }

  /** Takes the nodes of the loop, with each inner loop's header standing for all of that loop. */
  private void shrink(List<Node> members) {
    for (Node member : members) {
      Region inner = member.region();
      if (inner == loop) {
        add(member.edges);
      } else if (inner.header == member && inner.parent == loop) {
        add(inner.exits);
      }
    }
    while (targets.size() > 1 && !ready.isEmpty()) {
      Arm arm = ready.remove();
      targets.remove(arm.root());
      for (Node node : arm.nodes()) {
        Region region = node.region();
        if (!arm.nodes().contains(region.header)) {
          node.moveTo(loop);
        } else if (!arm.nodes().contains(requireNonNull(region.parent).header)) {
          region.parent = loop;
        }
      }
      add(arm.exits());
    }
    for (List<Edge> edges : targets.values()) {
      loop.exits.addAll(edges);
    }
  }

  private void add(List<Edge> edges) {
    Set<Node> fresh = new HashSet<>();
    for (Edge edge : edges) {
      Node target = edge.target;
      if (!loop.contains(target)) {
        if (targets.putIfAbsent(target, new ArrayList<>()) == null) {
          fresh.add(target);
        }
        List<Edge> arrived = requireNonNull(targets.get(target));
        arrived.add(edge);
        if (edge.isForward() && arrived.size() == target.forwardEntries) {
          offer(target, !fresh.contains(target));
        }
      }
    }
  }

  private void offer(Node root, boolean join) {
    if (root.weight > MAX_ABSORBED) {
      return;
    }
    List<Node> nodes = new ArrayList<>(List.of(root));
    for (int i = 0; i < nodes.size(); i++) {
      if (nodes.get(i).convergent) {
        return;
      }
      nodes.addAll(nodes.get(i).dominated);
    }
    Arm arm = new Arm(new LinkedHashSet<>(nodes), new ArrayList<>(), root, join);
    for (Node node : nodes) {
      for (Edge edge : node.edges) {
        if (!arm.nodes().contains(edge.target)) {
          arm.exits().add(edge);
        }
      }
    }
    ready.add(arm);
  }
}
