package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.NodeFactory;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.Arrays;

/** Builds the nodes of one expansion. Those that touch memory do so as its root does. */
final class ExpansionFactory implements NodeFactory {
  private final GraphBuilder graph;
  private final GraphNode root;

  ExpansionFactory(GraphBuilder graph, GraphNode root) {
    this.graph = graph;
    this.root = root;
  }

  @Override
  public Node node(Operation operation, ValueType type, Node... operands) {
    Detail detail = Detail.NONE;
    if (operation == Operation.TO_GENERIC
        || operation == Operation.FROM_GENERIC
        || operation.readsMemory()
        || operation.writesMemory()) {
      if (!(root.detail() instanceof Detail.Memory)) {
        // The expansion touches memory, but what it replaces does not.
        throw new Unsupported(root.signature());
      }
      detail = root.detail();
    }
    return graph.node(operation, type, detail, narrow(operands));
  }

  @Override
  public Node named(String name, ValueType type, Node... operands) {
    Detail detail = new Detail.Name(name, !root.isPure());
    return graph.node(Operation.NAMED, type, detail, narrow(operands));
  }

  private static GraphNode[] narrow(Node[] nodes) {
    return Arrays.copyOf(nodes, nodes.length, GraphNode[].class);
  }

  @Override
  public Node constant(ValueType type, BigInteger value) {
    return graph.constant(type, value);
  }

  @Override
  public Node condition(Condition condition) {
    return graph.condition(condition);
  }

  @Override
  public Node valueType(ValueType type) {
    return graph.valueType(type);
  }
}
