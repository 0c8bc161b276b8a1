package dev.jtblgen.codegen.internal.flow;

import dev.jtblgen.codegen.spi.MachineBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Estimates how often each block runs for one call of its function, by the method of Wu and Larus:
 * from the innermost loop outwards, the probability of a loop's back edge gives its trip count.
 */
public final class BlockFrequencies {
  /** A loop with no likely exit still ends. */
  private static final double MOST_ROUNDS = 64;

  /** Deeper loops count as straight code, which bounds both the time and the numbers. */
  private static final int DEEPEST = 12;

  private static final double LEAST = 1e-9;

  private final List<MachineBlock> blocks;
  private final int[][] successors;
  private final LoopNest loops;
  private final double[] rounds;
  private final double[] frequencies;

  private BlockFrequencies(List<MachineBlock> blocks) {
    this.blocks = blocks;
    successors = BlockGraph.successorNumbers(blocks);
    loops = new LoopNest(successors);
    rounds = new double[blocks.size()];
    frequencies = new double[blocks.size()];
    Arrays.fill(rounds, 1);
  }

  /** The frequencies, which are positive, in the order of the blocks. The first is the entry. */
  public static double[] of(List<MachineBlock> blocks) {
    return blocks.size() == 1 ? new double[] {1} : new BlockFrequencies(blocks).solve();
  }

  private double[] solve() {
    List<Integer> order = loops.reversePostOrder();
    Map<Integer, List<Integer>> members = new HashMap<>();
    int[] counted = new int[blocks.size()];
    for (int node : order) {
      int outer = loops.enclosing(node);
      boolean isCounted = loops.isHeader(node) && loops.depth(node) <= DEEPEST;
      counted[node] = isCounted ? node : outer == LoopNest.NONE ? outer : counted[outer];
      for (int loop = counted[node]; loop != LoopNest.NONE; loop = loops.enclosing(loop)) {
        members.computeIfAbsent(loop, key -> new ArrayList<>()).add(node);
      }
    }
    for (int at = order.size() - 1; at >= 0; at--) {
      List<Integer> body = members.get(order.get(at));
      if (body != null) {
        rounds[order.get(at)] = 1 / Math.max(1 - spread(body), 1 / MOST_ROUNDS);
      }
    }
    spread(order);
    Arrays.setAll(frequencies, node -> Math.max(frequencies[node], LEAST));
    return frequencies;
  }

  /**
   * Propagates a frequency of 1 through a region from its first block, and returns how much of it
   * comes back.
   */
  private double spread(List<Integer> region) {
    for (int node : region) {
      frequencies[node] = 0;
    }
    int first = region.get(0);
    frequencies[first] = 1;
    double back = 0;
    for (int node : region) {
      frequencies[node] *= rounds[node];
      for (int at = 0; at < successors[node].length; at++) {
        int next = successors[node][at];
        double share = frequencies[node] * blocks.get(node).chanceOf(at);
        if (next == first) {
          back += share;
        } else if (!loops.isBackEdge(node, next)) {
          frequencies[next] += share;
        }
      }
    }
    return back;
  }
}
