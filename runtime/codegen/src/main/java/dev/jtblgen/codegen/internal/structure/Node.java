package dev.jtblgen.codegen.internal.structure;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A block, or a step that the structurizer adds: an empty one, or one that sets or tests a flag.
 */
final class Node {
  static final int NONE = -1;

  /** True before false. */
  final List<Edge> edges = new ArrayList<>(2);

  int block = NONE;
  boolean convergent;

  /** The entry of a cycle that this node selects (with one edge) or tests for (with two). */
  int cycleEntry = NONE;

  /** The index in reverse post-order. */
  int number;

  int forwardEntries;
  int backEntries;

  /** The children in the dominator tree. */
  final List<Node> dominated = new ArrayList<>(2);

  /** The size of the node's part of the dominator tree. */
  int weight = 1;

  private @Nullable Region region;

  Edge connect(Node target) {
    Edge edge = new Edge(this, target);
    edges.add(edge);
    return edge;
  }

  /** The innermost region that holds the node. */
  Region region() {
    return requireNonNull(region);
  }

  void moveTo(Region inner) {
    region = inner;
  }

  boolean isLoopHeader() {
    return backEntries > 0;
  }
}
