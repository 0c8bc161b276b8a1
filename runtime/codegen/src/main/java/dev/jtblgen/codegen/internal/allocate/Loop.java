package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.internal.flow.LoopNest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A loop with no other inside it. */
final class Loop {
  /** In the order of the output. */
  final List<Block> blocks = new ArrayList<>();

  /** The blocks outside that lead into it. */
  final Set<Block> entrances = new LinkedHashSet<>();

  /** The blocks outside that it leads to. */
  final Set<Block> exits = new LinkedHashSet<>();

  /** Gives each block its depth and its innermost loop, in nearly linear time. */
  static void findAll(List<Block> blocks) {
    if (blocks.size() == 1 && blocks.get(0).successors.isEmpty()) {
      return;
    }
    int[][] successors = new int[blocks.size()][];
    for (Block block : blocks) {
      successors[block.number] = new int[block.successors.size()];
      for (int edge = 0; edge < block.successors.size(); edge++) {
        successors[block.number][edge] = block.successors.get(edge).number;
      }
    }
    LoopNest nest = new LoopNest(successors);
    BitSet hasInnerLoop = new BitSet();
    for (int number = 0; number < blocks.size(); number++) {
      if (nest.isHeader(number) && nest.enclosing(number) != LoopNest.NONE) {
        hasInnerLoop.set(nest.enclosing(number));
      }
    }
    // A header comes before the other blocks of its loop.
    for (int number : nest.reversePostOrder()) {
      Block block = blocks.get(number);
      block.loopDepth = nest.depth(number);
      if (nest.isHeader(number)) {
        block.innermostLoop = hasInnerLoop.get(number) ? null : new Loop();
      } else if (nest.enclosing(number) != LoopNest.NONE) {
        block.innermostLoop = blocks.get(nest.enclosing(number)).innermostLoop;
      }
    }
    for (Block block : blocks) {
      if (block.innermostLoop != null) {
        block.innermostLoop.add(block);
      }
    }
  }

  private void add(Block block) {
    blocks.add(block);
    addOutsiders(block.predecessors, entrances);
    addOutsiders(block.successors, exits);
  }

  private void addOutsiders(List<Block> neighbours, Set<Block> outsiders) {
    for (Block each : neighbours) {
      if (!equals(each.innermostLoop)) {
        outsiders.add(each);
      }
    }
  }
}
