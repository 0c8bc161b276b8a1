package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.codegen.internal.flow.BlockFrequencies;
import dev.jtblgen.codegen.internal.flow.BlockGraph;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.internal.analysis.DominatorTree;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The reachable blocks of machine code, numbered in reverse post-order, and where its calls are.
 */
final class MachineFlow {
  private final InstructionInfo instructions;
  private final List<MachineBlock> blocks;
  private final NaturalLoops nest;
  private final double[] frequencies;
  private final int[] preorder;

  /** For each block, the indices of its calls. */
  private final int[][] calls;

  private final BitSet loopsWithCalls = new BitSet();

  /** For each block, the stretch in which it starts. */
  private final long[] stretches;

  MachineFlow(MachineFunction function, InstructionInfo instructions) {
    this.instructions = instructions;
    blocks = reversePostOrder(function.blocks().get(0));
    int count = blocks.size();
    int[][] successors = BlockGraph.successorNumbers(blocks);
    calls = new int[count][];
    Arrays.setAll(calls, block -> callsIn(block(block).instructions()));
    nest = new NaturalLoops(successors);
    frequencies = BlockFrequencies.of(blocks);
    if (function.source().isOptimizedForSize()) {
      Arrays.fill(frequencies, 1);
    }
    preorder = new int[count];
    int place = 0;
    for (int block : nest.dominators().preorder()) {
      preorder[block] = place++;
      int loop = calls[block].length > 0 ? nest.headerOf(block) : NaturalLoops.NONE;
      for (; loop != NaturalLoops.NONE && !hasCall(loop); loop = nest.outerHeader(loop)) {
        loopsWithCalls.set(loop);
      }
    }
    stretches = new long[count];
    int[][] predecessors = DominatorTree.reverse(successors);
    for (int block = 0; block < count; block++) {
      stretches[block] = hasCall(block) ? stretch(block, 0) : arriving(block, predecessors[block]);
    }
  }

  private int[] callsIn(List<MachineInstruction> code) {
    int[] found = new int[code.size()];
    int count = 0;
    for (int at = 0; at < code.size(); at++) {
      if (has(code.get(at), InstructionFlag.IS_CALL)) {
        found[count++] = at;
      }
    }
    return Arrays.copyOf(found, count);
  }

  /** The stretch in which all the earlier predecessors end, or else a new one. */
  private long arriving(int block, int[] predecessors) {
    long common = -1;
    for (int source : predecessors) {
      if (source < block) {
        long end = stretchAt(source, Integer.MAX_VALUE);
        if (common >= 0 && common != end) {
          return stretch(block, 0);
        }
        common = end;
      }
    }
    return common < 0 ? stretch(block, 0) : common;
  }

  private static List<MachineBlock> reversePostOrder(MachineBlock entry) {
    List<MachineBlock> order = new ArrayList<>();
    Map<MachineBlock, Integer> followed = new HashMap<>();
    Deque<MachineBlock> path = new ArrayDeque<>(List.of(entry));
    while (!path.isEmpty()) {
      MachineBlock block = path.element();
      int next = followed.merge(block, 1, Integer::sum) - 1;
      if (next == block.successors().size()) {
        order.add(path.pop());
      } else if (!followed.containsKey(block.successors().get(next))) {
        path.push(block.successors().get(next));
      }
    }
    Collections.reverse(order);
    return order;
  }

  NaturalLoops nest() {
    return nest;
  }

  MachineBlock block(int number) {
    return blocks.get(number);
  }

  /** How often a block runs for each call of the function; 1 where only size counts. */
  double frequency(int block) {
    return frequencies[block];
  }

  /** A block's place in an order in which those that it dominates follow it directly. */
  int preorderOf(int block) {
    return preorder[block];
  }

  boolean hasCall(int header) {
    return loopsWithCalls.get(header);
  }

  /**
   * Identifies the call-free stretch of code around a place: two places share the number only if no
   * call lies between them.
   */
  long stretchAt(int block, int index) {
    int found = Arrays.binarySearch(calls[block], index);
    int callsBefore = found < 0 ? -found - 1 : found;
    return callsBefore == 0 ? stretches[block] : stretch(block, callsBefore);
  }

  private static long stretch(int block, int callsBefore) {
    return ((long) block << Integer.SIZE) + callsBefore;
  }

  /** Adds instructions before a block's jumps. They take a neighbour's line of source. */
  void append(int block, List<MachineInstruction> added) {
    List<MachineInstruction> code = block(block).instructions();
    int at = code.size();
    while (at > 0
        && (has(code.get(at - 1), InstructionFlag.IS_BRANCH)
            || has(code.get(at - 1), InstructionFlag.IS_TERMINATOR))) {
      at--;
    }
    MachineInstruction neighbour = code.isEmpty() ? null : code.get(Math.max(0, at - 1));
    code.addAll(
        at,
        added.stream()
            .map(
                each ->
                    neighbour == null
                        ? MachineInstruction.of(
                            each.opcode(), each.operands().toArray(MachineOperand[]::new))
                        : each.locatedAt(neighbour))
            .toList());
  }

  private boolean has(MachineInstruction instruction, InstructionFlag flag) {
    return instructions.describe(instruction.opcode()).has(flag);
  }
}
