package dev.jtblgen.iss.internal.translate;

import dev.jtblgen.iss.internal.code.GuestInstruction;
import dev.jtblgen.iss.internal.code.TranslatedCode;
import java.util.List;

/** Blocks that were translated together. The start of each block is an entry. */
final class Region {
  final List<Block> blocks;
  final TranslatedCode code;
  final List<Site> sites;

  /** For each block, its runs and then the jumps of its branch. Empty without a profile. */
  private final long[] counters;

  /** An instruction that accesses memory, by its place in a block. */
  record Site(Block block, int index) {
    GuestInstruction instruction() {
      return block.instructions().get(index);
    }

    boolean isDelaySlot() {
      return index > 0 && block.instructions().get(index - 1).hasDelaySlot;
    }
  }

  Region(List<Block> blocks, TranslatedCode code, List<Site> sites, long[] counters) {
    this.blocks = blocks;
    this.code = code;
    this.sites = sites;
    this.counters = counters;
  }

  /** Takes back the counts of the instructions that a failure at a site has kept from running. */
  void uncount(Site site) {
    List<GuestInstruction> all = site.block.instructions();
    if (counters.length > 0) {
      all.subList(site.index, all.size()).forEach(instruction -> instruction.executions--);
    }
  }

  /** Moves the counts of the blocks to their instructions. */
  void settleCounts() {
    for (int number = 0; 2 * number < counters.length; number++) {
      Block block = blocks.get(number);
      for (GuestInstruction instruction : block.instructions()) {
        instruction.executions += counters[2 * number];
      }
      if (block.branch() != null) {
        block.branch().timesTaken += counters[2 * number + 1];
      }
      counters[2 * number] = 0;
      counters[2 * number + 1] = 0;
    }
  }
}
