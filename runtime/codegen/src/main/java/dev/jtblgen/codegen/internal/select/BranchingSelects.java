package dev.jtblgen.codegen.internal.select;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.List;

/** Finds the selects that can share one branch, as the words of a wide select can. */
final class BranchingSelects {
  private BranchingSelects() {}

  /**
   * The first node, which is such a select, and those directly after it that make the same test.
   */
  static List<GraphNode> leading(List<GraphNode> nodes) {
    List<GraphNode> group = new ArrayList<>(nodes.subList(0, 1));
    for (GraphNode next : nodes.subList(1, nodes.size())) {
      if (next.selection() == null) {
        continue;
      }
      if (!(next.detail() instanceof Detail.Branch)
          || !isSameTest(group.get(0).operand(0), next.operand(0))
          || group.contains(next.operand(1))
          || group.contains(next.operand(2))) {
        break;
      }
      group.add(next);
    }
    return group;
  }

  private static boolean isSameTest(GraphNode first, GraphNode second) {
    return first.equals(second)
        || (first.is(Operation.SETCC)
            && second.is(Operation.SETCC)
            && first.operands().equals(second.operands()));
  }
}
