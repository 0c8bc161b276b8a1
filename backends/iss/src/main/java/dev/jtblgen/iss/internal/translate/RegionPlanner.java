package dev.jtblgen.iss.internal.translate;

import static java.util.Comparator.comparingLong;

import dev.jtblgen.iss.internal.code.CodeCache;
import dev.jtblgen.iss.internal.code.GuestInstruction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Chooses the blocks of one region: the hottest of one function, as many as fit. */
final class RegionPlanner {
  static final int MOST_INSTRUCTIONS = 1000;

  private RegionPlanner() {}

  /**
   * The blocks in reverse postorder, so that only loops jump back. There are none if the seed
   * cannot be translated.
   *
   * @param takesAll whether blocks of other regions are taken too
   */
  static List<Block> plan(GuestInstruction seed, CodeCache code, int mostBytes, boolean takesAll) {
    Block first = Block.at(seed, code);
    if (first.instructions().isEmpty()) {
      return List.of();
    }
    TreeMap<Long, Block> chosen = new TreeMap<>(Map.of(seed.address, first));
    int bytes = first.estimatedBytes();
    int instructions = first.instructions().size();
    for (GuestInstruction start : candidates(seed, code, takesAll)) {
      Block block = Block.at(start, code);
      bytes += block.estimatedBytes();
      instructions += block.instructions().size();
      if (bytes > mostBytes || instructions > MOST_INSTRUCTIONS) {
        break;
      } else if (!block.instructions().isEmpty()) {
        chosen.put(start.address, block);
      }
    }
    List<Block> order = new ArrayList<>();
    while (!chosen.isEmpty()) {
      List<Block> reachable = new ArrayList<>();
      postorder(chosen.firstKey(), chosen, reachable);
      Collections.reverse(reachable);
      order.addAll(reachable);
    }
    return order;
  }

  private static List<GuestInstruction> candidates(
      GuestInstruction seed, CodeCache code, boolean takesAll) {
    List<GuestInstruction> starts = new ArrayList<>();
    for (long address : code.functions().blocksAround(seed.address)) {
      GuestInstruction start = code.find(address);
      if (start != null
          && address != seed.address
          && start.weight > 1
          && (takesAll || start.code == null)) {
        starts.add(start);
      }
    }
    starts.sort(comparingLong(start -> -start.weight));
    return starts;
  }

  private static void postorder(long address, Map<Long, Block> unvisited, List<Block> order) {
    Block block = unvisited.remove(address);
    if (block != null) {
      for (long successor : block.successors()) {
        postorder(successor, unvisited, order);
      }
      order.add(block);
    }
  }
}
