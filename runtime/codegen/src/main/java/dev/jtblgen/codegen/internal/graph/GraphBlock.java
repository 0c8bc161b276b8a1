package dev.jtblgen.codegen.internal.graph;

import java.util.ArrayList;
import java.util.List;

/** Nodes that run in order, the last of which may branch. */
public final class GraphBlock {
  private final String label;
  private final List<GraphNode> nodes = new ArrayList<>();
  private final List<GraphBlock> successors = new ArrayList<>();

  public GraphBlock(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  public List<GraphNode> nodes() {
    return nodes;
  }

  public List<GraphBlock> successors() {
    return successors;
  }

  /** How many nodes with effects the block has so far. */
  int effectCount() {
    return nodes.isEmpty() ? 0 : nodes.get(nodes.size() - 1).effectsThrough();
  }
}
