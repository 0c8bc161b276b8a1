package dev.jtblgen.codegen.internal.select;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.instruction.MemoryOperand;
import dev.jtblgen.mc.select.MemoryUse;
import java.util.ArrayList;
import java.util.List;

/** Finds the accesses to memory that one pattern covers. */
final class MemoryUses {
  /** Deeper than any pattern. A pattern may also ignore an operand, whose tree has any depth. */
  private static final int DEEPEST_FOLD = 16;

  private MemoryUses() {}

  /** The loads that are folded into {@code root}, and then its own access. */
  static List<MemoryOperand> of(GraphNode root) {
    return collect(root, root, 0, List.of());
  }

  private static List<MemoryOperand> collect(
      GraphNode node, GraphNode root, int depth, List<MemoryOperand> earlier) {
    List<MemoryOperand> found = earlier;
    for (int at = 0; at < node.operandCount() && depth < DEEPEST_FOLD; at++) {
      GraphNode operand = node.operand(at);
      // A node that has no selection of its own is done by its user.
      if (operand.selection() == null && operand.hasOneUse() && operand.canFoldInto(root)) {
        found = collect(operand, root, depth + 1, found);
      }
    }
    if (!(node.detail() instanceof Detail.Memory memory) || node.isPure()) {
      return found;
    }
    MemoryOperand own = new MemoryUse(kindOf(node), memory.access());
    if (found.isEmpty()) {
      return List.of(own);
    }
    List<MemoryOperand> all = new ArrayList<>(found);
    all.add(own);
    return all;
  }

  private static MemoryOperand.Kind kindOf(GraphNode node) {
    if (!node.operation().writesMemory()) {
      return MemoryOperand.Kind.LOAD;
    }
    return node.operation().readsMemory() ? MemoryOperand.Kind.UPDATE : MemoryOperand.Kind.STORE;
  }
}
