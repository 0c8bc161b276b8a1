package dev.jtblgen.codegen.internal.structure;

/** A way from one node to another. */
final class Edge {
  final Node source;
  Node target;

  /**
   * Whether control passes a test of a flag on its way, so that the edge must set the flag to its
   * target.
   */
  boolean announced;

  Edge(Node source, Node target) {
    this.source = source;
    this.target = target;
  }

  /** Whether the edge does not close a loop. Needs the nodes numbered. */
  boolean isForward() {
    return source.number < target.number;
  }
}
