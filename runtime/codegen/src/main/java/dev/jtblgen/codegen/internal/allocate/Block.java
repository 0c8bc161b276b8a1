package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.spi.MachineBlock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A block and its range of slots. The range ends with the slots of one unused instruction, so that
 * it is never empty.
 */
final class Block {
  /** A loop is taken to run this many times. */
  private static final double TRIPS = 8;

  private static final int DEEPEST = 8;

  final MachineBlock source;
  final int number;
  final List<NumberedInstruction> steps;
  final List<Block> predecessors = new ArrayList<>(2);
  final List<Block> successors = new ArrayList<>(2);
  final int start;
  final int end;
  int loopDepth;

  /** How often it runs for one call of the function. */
  double frequency;

  /** The loop that the block is in, if that has no loop inside it. */
  @Nullable Loop innermostLoop;

  Block(MachineBlock source, int number, int start) {
    this.source = source;
    this.steps = new ArrayList<>(source.instructions().size());
    this.number = number;
    this.start = start;
    this.end = start + NumberedInstruction.SLOTS * (source.instructions().size() + 1);
  }

  double guessFrequency() {
    return loopDepth == 0 ? 1 : Math.pow(TRIPS, Math.min(loopDepth, DEEPEST));
  }

  /**
   * The index at which code is inserted at the end of the block. That is the index of the first
   * terminator; or else of the last instruction if it gives no value, since it may be a marker such
   * as the start of a loop.
   */
  int exit() {
    int index = steps.size();
    while (index > 0 && steps.get(index - 1).endsBlock()) {
      index--;
    }
    return index == steps.size() && index > 0 && steps.get(index - 1).writes.length == 0
        ? index - 1
        : index;
  }

  int slotOf(int index) {
    return start + NumberedInstruction.SLOTS * index;
  }
}
