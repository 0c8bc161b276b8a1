package dev.jtblgen.codegen.internal.layout;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Redirects each edge past empty blocks, and removes the unreachable blocks. */
final class JumpThreading {
  private JumpThreading() {}

  static void run(List<Node> nodes, Jumps jumps) {
    Map<Node, Node> ends = new HashMap<>();
    for (int at = nodes.size() - 1; at >= 0; at--) {
      dropNeedlessBranch(nodes.get(at), jumps);
    }
    for (Node node : nodes) {
      if (node.next != null) {
        node.next = endOf(node.next, ends);
      }
      Node.Branch old = node.branch;
      if (old != null) {
        node.branch = new Node.Branch(old.instruction(), endOf(old.target(), ends), old.chance());
      }
    }
    for (Node node : nodes.subList(1, nodes.size())) {
      Node end = endOf(node, ends);
      if (!end.equals(node)) {
        end.fixedLabels.addAll(node.fixedLabels);
        node.fixedLabels.clear();
      }
    }
    nodes.forEach(each -> dropNeedlessBranch(each, jumps));
    dropUnreached(nodes);
  }

  /** A branch that has an opposite is known to do nothing else. */
  private static void dropNeedlessBranch(Node node, Jumps jumps) {
    if (node.branch != null
        && node.branch.target().equals(node.next)
        && jumps.opposite(node.branch.instruction()).isPresent()) {
      node.branch = null;
    }
  }

  /** The first block from {@code start} on that does something, or that closes an empty cycle. */
  private static Node endOf(Node start, Map<Node, Node> ends) {
    List<Node> path = new ArrayList<>();
    Node node = start;
    while (!ends.containsKey(node)
        && node.code.isEmpty()
        && node.branch == null
        && node.next != null) {
      ends.put(node, node);
      path.add(node);
      node = node.next;
    }
    Node end = ends.getOrDefault(node, node);
    path.forEach(each -> ends.put(each, end));
    return end;
  }

  private static void dropUnreached(List<Node> nodes) {
    Deque<Node> pending = new ArrayDeque<>(nodes.subList(0, 1));
    nodes.stream().filter(each -> !each.fixedLabels.isEmpty()).forEach(pending::push);
    Set<Node> reached = new HashSet<>();
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      if (reached.add(node) && node.next != null) {
        pending.push(node.next);
        if (node.branch != null) {
          pending.push(node.branch.target());
        }
      }
    }
    nodes.retainAll(reached);
  }
}
