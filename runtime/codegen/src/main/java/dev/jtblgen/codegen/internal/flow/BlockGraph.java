package dev.jtblgen.codegen.internal.flow;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.MachineBlock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the edges between machine blocks in the forms that analyses take. */
public final class BlockGraph {
  private BlockGraph() {}

  /** For each block, the places of its successors in {@code blocks}, which must have them all. */
  public static int[][] successorNumbers(List<MachineBlock> blocks) {
    Map<MachineBlock, Integer> numbers = new HashMap<>(2 * blocks.size());
    for (MachineBlock block : blocks) {
      numbers.put(block, numbers.size());
    }
    int[][] successors = new int[blocks.size()][];
    for (int at = 0; at < successors.length; at++) {
      List<MachineBlock> next = blocks.get(at).successors();
      successors[at] = new int[next.size()];
      for (int edge = 0; edge < next.size(); edge++) {
        successors[at][edge] = requireNonNull(numbers.get(next.get(edge)));
      }
    }
    return successors;
  }

  /** A block that has no predecessor has no entry. */
  public static Map<MachineBlock, List<MachineBlock>> predecessors(List<MachineBlock> blocks) {
    Map<MachineBlock, List<MachineBlock>> predecessors = new HashMap<>();
    for (MachineBlock block : blocks) {
      for (MachineBlock next : block.successors()) {
        predecessors.computeIfAbsent(next, key -> new ArrayList<>()).add(block);
      }
    }
    return predecessors;
  }
}
