package dev.jtblgen.codegen.internal.pack;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.ir.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The order of a function's nodes, and changes to it that are made all at once. */
final class Schedule {
  private final List<GraphBlock> blocks;
  private final List<GraphNode> nodes = new ArrayList<>();
  private final Map<GraphNode, Integer> places = new HashMap<>();
  private final Set<GraphNode> moved = new HashSet<>();
  private final Map<Integer, List<GraphNode>> added = new HashMap<>();

  Schedule(List<GraphBlock> blocks) {
    this.blocks = blocks;
    blocks.forEach(block -> nodes.addAll(block.nodes()));
    nodes.forEach(node -> places.put(node, places.size()));
  }

  /** The nodes as they stood at the start. */
  List<GraphNode> nodes() {
    return nodes;
  }

  /** A number that grows with the order; -1 for a leaf. */
  int placeOf(GraphNode node) {
    return places.getOrDefault(node, -1);
  }

  /** Puts a new node at {@code place}, followed by its {@code lanes}. */
  void gatherAt(int place, GraphNode vector, List<GraphNode> lanes) {
    addAfter(place, List.of(vector));
    addAfter(place, lanes);
    moved.addAll(lanes);
    lanes.forEach(lane -> places.put(lane, place));
  }

  /** Puts nodes after {@code place} and all that was put there before. -1 is the very start. */
  void addAfter(int place, List<GraphNode> more) {
    added.computeIfAbsent(place, key -> new ArrayList<>()).addAll(more);
  }

  /** Rewrites the blocks. */
  void commit() {
    int place = 0;
    for (GraphBlock block : blocks) {
      int end = place + block.nodes().size();
      block.nodes().clear();
      if (block.equals(blocks.get(0))) {
        added.getOrDefault(-1, List.of()).forEach(node -> append(block, node, node.position()));
      }
      for (; place < end; place++) {
        GraphNode old = nodes.get(place);
        if (!moved.contains(old)) {
          append(block, old, old.position());
        }
        added.getOrDefault(place, List.of()).forEach(node -> append(block, node, old.position()));
      }
    }
  }

  private static void append(GraphBlock block, GraphNode node, Position position) {
    node.placeAtEndOf(block, position);
    block.nodes().add(node);
  }
}
