package dev.jtblgen.codegen.internal.select;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A graph whose needed nodes have patterns: where each node stands, and which need its register.
 */
final class SelectedGraph {
  private final List<GraphBlock> blocks;
  private final Map<GraphNode, List<GraphNode>> inputs;
  private final Map<GraphNode, List<GraphNode>> users = new HashMap<>();

  /**
   * Places start as even numbers, so that a further result can go directly after its instruction.
   */
  private final Map<GraphNode, Integer> places = new HashMap<>();

  private final Map<GraphBlock, Integer> starts = new HashMap<>();

  /** {@code inputs} has, for each needed node, the nodes that its pattern did not fold. */
  SelectedGraph(List<GraphBlock> blocks, Map<GraphNode, List<GraphNode>> inputs) {
    this.blocks = blocks;
    this.inputs = inputs;
    inputs.forEach((user, used) -> used.forEach(each -> users(each).add(user)));
    for (GraphBlock block : blocks) {
      starts.put(block, 2 * places.size());
      block.nodes().forEach(node -> places.put(node, 2 * places.size()));
    }
  }

  List<GraphBlock> blocks() {
    return blocks;
  }

  List<GraphNode> users(GraphNode node) {
    return users.computeIfAbsent(node, key -> new ArrayList<>());
  }

  /** A number that grows through the function. A node in no block stands with its first user. */
  int place(GraphNode node) {
    Integer place = places.get(node);
    return place != null ? place : users(node).stream().mapToInt(this::place).min().orElse(0);
  }

  boolean isBeforeInBlock(GraphNode node, GraphNode other) {
    return place(node) <= place(other) && place(node) >= starts.getOrDefault(other.block(), 0);
  }

  /** Whether a node's value is in a register when {@code user} runs, or could be put there. */
  boolean isAvailable(GraphNode node, GraphNode user) {
    return node.isLeaf()
        || (node.selection() != null
            && (!node.block().equals(user.block()) || place(node) < place(user)));
  }

  void setInputs(GraphNode node, List<GraphNode> used) {
    inputs.getOrDefault(node, List.of()).forEach(each -> users(each).remove(node));
    inputs.put(node, used);
    used.forEach(each -> users(each).add(node));
  }

  /** Makes a node a result of the instruction for {@code root}, which the node then follows. */
  void deriveFrom(GraphNode result, GraphNode root) {
    if (places.put(result, place(root) + 1) == null) {
      result.placeAtEndOf(root.block(), root.position());
      root.block().nodes().add(result);
    }
    result.becomeResultOf(root, 0);
    result.select(result);
    setInputs(result, List.of(root));
  }

  void dropIfUnused(GraphNode address) {
    if (address.is(Operation.ADD) && users(address).isEmpty()) {
      address.select(null);
      setInputs(address, List.of());
    }
  }

  /** Puts each node where {@link #deriveFrom} said. */
  void reorder() {
    blocks.forEach(block -> block.nodes().sort(Comparator.comparingInt(this::place)));
  }
}
