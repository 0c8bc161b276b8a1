package dev.jtblgen.codegen.internal.structure;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes every cycle a loop with one header. A cycle with several entries gets a new header that
 * tests a flag, and each edge to one of those entries sets the flag and goes there instead.
 */
final class LoopFinder {
  /** All the cycles inside a loop this deep share that loop. */
  static final int MAX_DEPTH = 32;

  private final Region outer;
  private final List<Node> members;
  private final List<Edge> entries;
  private Node header;

  private LoopFinder(Region outer, Components.Cycle cycle) {
    this.outer = outer;
    this.members = cycle.members();
    this.entries = cycle.entries();
    this.header = entries.get(0).target;
  }

  static void find(Region whole, List<Node> nodes) {
    find(whole, nodes, 1);
  }

  private static void find(Region region, List<Node> nodes, int depth) {
    for (Node node : nodes) {
      node.moveTo(region);
    }
    Components components = new Components(region);
    for (Components.Cycle cycle : components.cycles()) {
      Map<Node, Integer> heads = new LinkedHashMap<>();
      for (Edge entry : cycle.entries()) {
        heads.putIfAbsent(entry.target, heads.size());
      }
      for (Node member : cycle.members()) {
        if (depth >= MAX_DEPTH && components.closesCycle(member)) {
          heads.putIfAbsent(member, heads.size());
        }
      }
      LoopFinder loop = new LoopFinder(region, cycle);
      if (heads.size() > 1) {
        loop.dispatch(heads);
      }
      loop.separateWaitingCycles();
      find(new Region(loop.header, region), loop.members, depth + 1);
    }
  }

  private void dispatch(Map<Node, Integer> heads) {
    List<Edge> inner = new ArrayList<>();
    for (Node member : members) {
      inner.addAll(member.edges);
    }
    List<Node> targets = new ArrayList<>(heads.keySet());
    header = targets.get(targets.size() - 1);
    for (int i = targets.size() - 2; i >= 0; i--) {
      Node test = new Node();
      test.cycleEntry = i;
      test.connect(targets.get(i));
      test.connect(header);
      members.add(test);
      header = test;
    }
    for (Edge edge : inner) {
      Integer head = heads.get(edge.target);
      if (head != null) {
        members.add(select(edge, head).source);
      }
    }
    for (int i = 0; i < entries.size(); i++) {
      Edge entry = select(entries.get(i), requireNonNull(heads.get(entries.get(i).target)));
      // Where the edge starts in a loop already found, the new node is still outside that loop.
      entry.source.moveTo(outer);
      entries.set(i, entry);
    }
  }

  /** Puts a node that selects a head on an edge, and gives its edge to the header. */
  private Edge select(Edge edge, int head) {
    Node selector = new Node();
    selector.cycleEntry = head;
    edge.target = selector;
    return selector.connect(header);
  }

  /**
   * Two nested loops may share a header. If they ran as one loop, threads would reach a barrier
   * after the inner one in different rounds, so the cycles that pass no convergent block become a
   * loop of their own.
   */
  private void separateWaitingCycles() {
    Set<Node> inside = new HashSet<>(members);
    Set<Node> afterBarrier = new HashSet<>();
    Deque<Node> work = new ArrayDeque<>();
    int backEdges = 0;
    for (Node member : members) {
      if (member.convergent && afterBarrier.add(member)) {
        work.push(member);
      }
      for (Edge edge : member.edges) {
        backEdges += edge.target == header ? 1 : 0;
      }
    }
    List<Edge> outerEdges = new ArrayList<>();
    while (!work.isEmpty()) {
      for (Edge edge : work.pop().edges) {
        if (edge.target == header) {
          outerEdges.add(edge);
        } else if (inside.contains(edge.target) && afterBarrier.add(edge.target)) {
          work.push(edge.target);
        }
      }
    }
    if (!outerEdges.isEmpty() && outerEdges.size() < backEdges) {
      Node outerHeader = new Node();
      outerHeader.connect(header);
      outerEdges.addAll(entries);
      for (Edge edge : outerEdges) {
        edge.target = outerHeader;
      }
      members.add(outerHeader);
      header = outerHeader;
    }
  }
}
