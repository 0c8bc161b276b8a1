package dev.jtblgen.codegen.internal.graph;

import java.util.ArrayList;
import java.util.List;

/** Nodes that run in order, the last of which may branch. */
public final class GraphBlock {
  private final String label;
  private final List<GraphNode> nodes = new ArrayList<>();
  private final List<GraphBlock> successors = new ArrayList<>();

  private final boolean isAddressTaken;
  private double likelihood = 0.5;

  public GraphBlock(String label) {
    this(label, false);
  }

  public GraphBlock(String label, boolean isAddressTaken) {
    this.label = label;
    this.isAddressTaken = isAddressTaken;
  }

  /** Whether the label is needed even if no branch names it. */
  public boolean isAddressTaken() {
    return isAddressTaken;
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

  /** The chance that the block goes to the first of two successors. */
  public double likelihood() {
    return likelihood;
  }

  public void setLikelihood(double likelihood) {
    this.likelihood = likelihood;
  }

  /** How many nodes with effects the block has so far. */
  int effectCount() {
    return nodes.isEmpty() ? 0 : nodes.get(nodes.size() - 1).effectsThrough();
  }
}
