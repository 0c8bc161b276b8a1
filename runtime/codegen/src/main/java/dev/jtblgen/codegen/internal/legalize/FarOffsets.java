package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Operation.ADD;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.KnownBits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits an offset that is too large for an access. The access keeps the low part. The high part is
 * a cheaper constant, and nearby accesses share its sum with the base.
 */
final class FarOffsets {
  private static final int[] FIELD_WIDTHS = {16, 12, 8};

  private final Legalizer graph;
  private final Drafts drafts;

  FarOffsets(Legalizer graph, Drafts drafts) {
    this.graph = graph;
    this.drafts = drafts;
  }

  /** Takes a load or a store. Null if its address is best as it is. */
  @Nullable GraphNode split(GraphNode access) {
    GraphNode address = access.operand(access.operandCount() - 1);
    if (!Drafts.hasConstant(address, ADD)
        || !KnownBits.tracks(address.type())
        || !address.parts().isEmpty()
        || Math.abs(address.operand(1).value()) < 1 << Byte.SIZE
        || MemoryRules.isIrregular(access)
        || !graph.isLegal(graph.place(access))) {
      return null;
    }
    GraphNode base = address.operand(0);
    long offset = address.operand(1).value();
    int cost = drafts.cost(access, address);
    for (int width : FIELD_WIDTHS) {
      int unused = Long.SIZE - width;
      for (long low : new long[] {offset << unused >> unused, offset & KnownBits.mask(width)}) {
        if (low == 0 || low == offset) {
          continue;
        }
        GraphNode far = drafts.of(ADD, base, offset - low);
        GraphNode near = drafts.of(ADD, far, low);
        if (drafts.cost(at(access, near), near, far) < cost
            && drafts.cost(near) < Costs.UNCOVERED) {
          GraphNode shared = drafts.build(far);
          GraphNode whole = shared == null ? null : drafts.build(drafts.of(ADD, shared, low));
          return whole == null ? null : graph.legalize(at(access, whole));
        }
      }
    }
    return null;
  }

  private static GraphNode at(GraphNode access, GraphNode address) {
    List<GraphNode> operands = new ArrayList<>(access.operands());
    operands.set(operands.size() - 1, address);
    return new GraphNode(access.operation(), access.type(), access.detail(), operands);
  }
}
