package dev.jtblgen.codegen.internal.allocate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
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
    int[] entered = new int[blocks.size()];
    int[] left = new int[blocks.size()];
    List<Block> preorder = search(blocks, entered, left);
    // Inner loops come first, and each is then collapsed into its header.
    int[] collapsed = new int[blocks.size()];
    Arrays.setAll(collapsed, block -> block);
    int[] enclosing = new int[blocks.size()];
    Arrays.fill(enclosing, -1);
    BitSet headers = new BitSet();
    BitSet outer = new BitSet();
    for (int at = preorder.size() - 1; at >= 0; at--) {
      int header = preorder.get(at).number;
      Deque<Block> pending = new ArrayDeque<>(preorder.get(at).predecessors);
      while (!pending.isEmpty()) {
        int member = find(collapsed, pending.pop().number);
        if (entered[member] >= entered[header] && entered[member] <= left[header]) {
          headers.set(header);
          if (member != header) {
            collapsed[member] = header;
            enclosing[member] = header;
            outer.set(header, outer.get(header) || headers.get(member));
            pending.addAll(blocks.get(member).predecessors);
          }
        }
      }
    }
    for (Block block : preorder) {
      if (enclosing[block.number] >= 0) {
        block.loopDepth = blocks.get(enclosing[block.number]).loopDepth;
        block.innermostLoop = blocks.get(enclosing[block.number]).innermostLoop;
      }
      if (headers.get(block.number)) {
        block.loopDepth++;
        block.innermostLoop = outer.get(block.number) ? null : new Loop();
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

  /** Numbers the blocks from 1, depth first. A block's descendants end at its {@code left}. */
  private static List<Block> search(List<Block> blocks, int[] entered, int[] left) {
    List<Block> preorder = new ArrayList<>();
    int[] followed = new int[blocks.size()];
    Deque<Block> path = new ArrayDeque<>(List.of(blocks.get(0)));
    while (!path.isEmpty()) {
      Block block = path.peek();
      if (entered[block.number] == 0) {
        preorder.add(block);
        entered[block.number] = preorder.size();
      }
      if (followed[block.number] == block.successors.size()) {
        left[path.pop().number] = preorder.size();
      } else {
        Block next = block.successors.get(followed[block.number]++);
        if (entered[next.number] == 0) {
          path.push(next);
        }
      }
    }
    return preorder;
  }

  private static int find(int[] collapsed, int block) {
    int at = block;
    while (collapsed[at] != at) {
      collapsed[at] = collapsed[collapsed[at]];
      at = collapsed[at];
    }
    return at;
  }
}
