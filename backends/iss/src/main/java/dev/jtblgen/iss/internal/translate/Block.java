package dev.jtblgen.iss.internal.translate;

import dev.jtblgen.iss.internal.code.CodeCache;
import dev.jtblgen.iss.internal.code.Counter;
import dev.jtblgen.iss.internal.code.GuestInstruction;
import dev.jtblgen.mc.behaviour.Effect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Instructions that run one after another.
 *
 * @param branch the instruction that may jump, which is the last apart from its delay slot
 */
record Block(List<GuestInstruction> instructions, @Nullable GuestInstruction branch) {
  /** Limits the bytecode of a block, so that one block always fits a region. */
  private static final int MOST_BYTES = 4000;

  /** The longest block at an instruction, which ends where another starts. It may be empty. */
  static Block at(GuestInstruction first, CodeCache code) {
    List<GuestInstruction> instructions = new ArrayList<>();
    int bytes = 0;
    GuestInstruction each = first;
    while (each != null
        && each.isTranslatable()
        && bytes < MOST_BYTES
        && instructions.size() < RegionPlanner.MOST_INSTRUCTIONS - 1) {
      instructions.add(each);
      bytes += estimatedBytes(each);
      GuestInstruction next = code.find(each.next);
      if (each.hasDelaySlot) {
        if (next == null || !next.isTranslatable() || next.footprint.mayJump()) {
          instructions.remove(instructions.size() - 1);
          break;
        }
        instructions.add(next);
      }
      if (each.footprint.mayJump()) {
        return new Block(instructions, each);
      }
      each = next != null && next.heat == 0 && next.code == null ? next : null;
    }
    return new Block(instructions, null);
  }

  private static int estimatedBytes(GuestInstruction instruction) {
    return 1 + 5 * instruction.footprint.nodes() / 2 + 32 * instruction.footprint.accesses();
  }

  /** The estimated size of the block's bytecode. */
  int estimatedBytes() {
    int bytes = branch != null && branch.isCall ? 80 : 30;
    for (GuestInstruction instruction : instructions) {
      bytes += estimatedBytes(instruction);
    }
    return bytes;
  }

  GuestInstruction first() {
    return instructions.get(0);
  }

  /** Where control may go within the function. The next block in memory comes last. */
  List<Long> successors() {
    List<Long> successors = new ArrayList<>();
    if (branch != null && !branch.isCall) {
      successors.addAll(branch.footprint.fixedTargets());
      successors.addAll(branch.targets);
    }
    if (branch == null
        || branch.isCall
        || branch.effects.stream().noneMatch(Effect.Jump.class::isInstance)) {
      successors.add(end());
    }
    return successors;
  }

  /** Where control goes if no jump is taken. */
  long end() {
    return instructions.get(instructions.size() - 1).next;
  }

  /** What the instructions from an index on add to the {@link Counter}, if no jump is taken. */
  long chargeFrom(int index) {
    long charge = 0;
    for (GuestInstruction instruction : instructions.subList(index, instructions.size())) {
      charge += Counter.charge(1, instruction.cycles);
    }
    return charge;
  }
}
