package dev.jtblgen.codegen.internal.structure;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The cycles of one region, found by Tarjan's method without the edges back to its header. */
final class Components {
  /** A strongly connected set of nodes, and the edges into it. */
  record Cycle(List<Node> members, List<Edge> entries) {}

  private static final class Visit {
    final Node node;
    final int index;
    int lowest;
    int tried;
    boolean onPath = true;
    boolean closesCycle;
    int component = -1;

    Visit(Node node, int index) {
      this.node = node;
      this.index = index;
      this.lowest = index;
    }
  }

  private final Region region;
  private final Map<Node, Visit> visits = new LinkedHashMap<>();
  private final Deque<Visit> open = new ArrayDeque<>();
  private final Map<Integer, Cycle> cycles = new LinkedHashMap<>();

  Components(Region region) {
    this.region = region;
    Deque<Visit> path = new ArrayDeque<>(List.of(begin(region.header)));
    while (!path.isEmpty()) {
      Visit visit = path.element();
      if (visit.tried == visit.node.edges.size()) {
        finish(path.pop());
        if (!path.isEmpty()) {
          path.element().lowest = Math.min(path.element().lowest, visit.lowest);
        }
        continue;
      }
      Node target = visit.node.edges.get(visit.tried++).target;
      Visit earlier = visits.get(target);
      if (target == region.header || target.region() != region) {
        continue;
      }
      if (earlier == null) {
        path.push(begin(target));
      } else if (earlier.component < 0) {
        visit.lowest = Math.min(visit.lowest, earlier.index);
        earlier.closesCycle |= earlier.onPath;
      }
    }
    findEntries();
  }

  Collection<Cycle> cycles() {
    return cycles.values();
  }

  /** Without the edges to the nodes for which this holds, there would be no cycle. */
  boolean closesCycle(Node node) {
    return requireNonNull(visits.get(node)).closesCycle;
  }

  private Visit begin(Node node) {
    Visit visit = new Visit(node, visits.size());
    visits.put(node, visit);
    open.push(visit);
    return visit;
  }

  private void finish(Visit visit) {
    visit.onPath = false;
    if (visit.lowest == visit.index) {
      List<Node> members = new ArrayList<>();
      while (visit.component < 0) {
        open.element().component = visit.index;
        members.add(open.pop().node);
      }
      if (visit.closesCycle) {
        cycles.put(visit.index, new Cycle(members, new ArrayList<>()));
      }
    }
  }

  private void findEntries() {
    for (Visit source : visits.values()) {
      for (Edge edge : source.node.edges) {
        Visit target = edge.target == region.header ? null : visits.get(edge.target);
        if (target != null && target.component != source.component) {
          Cycle cycle = cycles.get(target.component);
          if (cycle != null) {
            cycle.entries().add(edge);
          }
        }
      }
    }
  }
}
