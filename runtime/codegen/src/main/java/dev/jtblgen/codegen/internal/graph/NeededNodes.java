package dev.jtblgen.codegen.internal.graph;

import java.util.ArrayList;
import java.util.List;

/** Finds the nodes that a function needs: those with effects, and what those use. */
public final class NeededNodes {
  private NeededNodes() {}

  /** The nodes that have effects, in order. */
  public static List<GraphNode> effectsIn(List<GraphBlock> blocks) {
    List<GraphNode> effects = new ArrayList<>();
    for (GraphBlock block : blocks) {
      List<GraphNode> nodes = block.nodes();
      for (int at = 0; at < nodes.size(); at++) {
        if (nodes.get(at).hasEffects()) {
          effects.add(nodes.get(at));
        }
      }
    }
    return effects;
  }

  /** Counts the uses of the nodes that some effect needs. Until then none has exactly one. */
  public static void countUses(List<GraphBlock> blocks) {
    List<GraphNode> needed = effectsIn(blocks);
    for (int at = 0; at < needed.size(); at++) {
      GraphNode node = needed.get(at);
      GraphNode source = node.carrySource();
      if (source != null && source.addUse()) {
        needed.add(source);
      }
      for (int index = 0; index < node.operandCount(); index++) {
        GraphNode operand = node.operand(index);
        if (operand.addUse() && !operand.hasEffects()) {
          needed.add(operand);
        }
      }
    }
  }
}
