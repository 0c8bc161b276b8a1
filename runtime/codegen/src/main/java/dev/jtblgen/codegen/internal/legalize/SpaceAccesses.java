package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Resource;
import org.jspecify.annotations.Nullable;

/**
 * Loads and stores of a {@code MemorySpace}. The rules cut them up like any others, and only then
 * do they become nodes of their own, so that no pattern for the usual memory can match them.
 */
public final class SpaceAccesses {
  private static final String KIND = Detail.NamedAccess.MEMORY_SPACE;

  private SpaceAccesses() {}

  /** What marks an access as one to the space with this number. */
  public static Resource resourceOf(int number) {
    return new Resource(KIND, number);
  }

  static boolean isOne(GraphNode node) {
    return node.detail() instanceof Detail.Memory memory && memory.access().resource().is(KIND);
  }

  /**
   * The node of {@code LoadFrom} or {@code StoreTo} for an access, or null if no pattern has it.
   */
  static @Nullable GraphNode build(Legalizer graph, GraphNode node) {
    MemoryAccess access = node.access();
    String name =
        "%s::%s::%d::%s"
            .formatted(
                KIND,
                node.is(Operation.LOAD) ? "Load" : "Store",
                access.resource().id(),
                access.type());
    GraphNode own =
        new GraphNode(
            Operation.NAMED, node.type(), new Detail.NamedAccess(name, access), node.operands());
    boolean isPlain = node.is(Operation.LOAD) || node.is(Operation.STORE);
    return isPlain && graph.isLegal(graph.place(own)) ? graph.build(own) : null;
  }
}
