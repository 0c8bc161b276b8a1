package dev.jtblgen.iss.internal.translate;

import dev.jtblgen.iss.internal.code.CodeCache;
import dev.jtblgen.iss.internal.code.GuestInstruction;
import dev.jtblgen.iss.internal.code.Targets;
import dev.jtblgen.mc.instruction.InstructionFlag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Chooses the blocks of one region. It follows the edges that the interpreter has taken, the most
 * frequent first, also into callees and back out of them.
 */
final class RegionPlanner {
  /** An edge into another function must have this share of the first block's runs. */
  private static final int CALL_SHARE = 16;

  private record Edge(long target, long count, boolean mayLeaveFunction)
      implements Comparable<Edge> {
    @Override
    public int compareTo(Edge other) {
      return Long.compare(other.count, count);
    }
  }

  private RegionPlanner() {}

  /** The blocks in reverse postorder, so that only loops jump back. There may be none. */
  static List<Block> plan(GuestInstruction seed, CodeCache code, int mostBytes) {
    Map<Long, Block> chosen = new HashMap<>();
    PriorityQueue<Edge> queue = new PriorityQueue<>();
    queue.add(new Edge(seed.address, seed.executions, false));
    int bytes = 0;
    int instructions = 0;
    while (!queue.isEmpty()) {
      Edge edge = queue.remove();
      GuestInstruction first = code.find(edge.target);
      if (first == null
          || first.code != null
          || chosen.containsKey(edge.target)
          || (edge.mayLeaveFunction && edge.count < seed.heat / CALL_SHARE)) {
        continue;
      }
      Block block = Block.at(first, code);
      bytes += block.estimatedBytes();
      instructions += block.instructions().size();
      if (!chosen.isEmpty() && (bytes > mostBytes || instructions > Translator.OVERRUN)) {
        break;
      } else if (!block.instructions().isEmpty()) {
        chosen.put(edge.target, block);
        queue.addAll(edges(block));
      }
    }
    List<Block> order = new ArrayList<>();
    postorder(seed.address, chosen, order);
    Collections.reverse(order);
    return order;
  }

  /** The edge that falls through comes last, so that its block is placed next. */
  private static List<Edge> edges(Block block) {
    GuestInstruction branch = block.branch();
    if (branch == null) {
      return List.of(new Edge(block.end(), block.first().executions, false));
    }
    List<Edge> edges = new ArrayList<>();
    Targets targets = branch.targets;
    boolean mayLeaveFunction =
        branch.match.has(InstructionFlag.IS_CALL) || !branch.footprint.hasOnlyFixedTargets();
    for (int index = 0; index < targets.size(); index++) {
      edges.add(new Edge(targets.address(index), targets.count(index), mayLeaveFunction));
    }
    if (branch.executions > branch.timesTaken) {
      edges.add(new Edge(block.end(), branch.executions - branch.timesTaken, false));
    }
    return edges;
  }

  private static void postorder(long address, Map<Long, Block> unvisited, List<Block> order) {
    Block block = unvisited.remove(address);
    if (block != null) {
      for (Edge edge : edges(block)) {
        postorder(edge.target, unvisited, order);
      }
      order.add(block);
    }
  }
}
