package dev.jtblgen.codegen.internal.flags;

import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.machine.MachineDescription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The incoming edges of each block of a function, and the flags that each edge may clobber. */
final class Edges {
  private final Map<MachineBlock, List<MachineBlock>> predecessors = new HashMap<>();
  private final Map<MachineBlock, MachineBlock> above = new HashMap<>();

  /**
   * Blocks with instructions after a branch, so that their final state says nothing of the branch's
   * target.
   */
  private final Set<MachineBlock> leftEarly = new HashSet<>();

  private final MachineBlock entry;
  private final long lostInJump;
  private final long lostInDelaySlot;

  /** A jump that does not reach, and a delay slot, get their instructions only later. */
  Edges(MachineFunction function, MachineDescription machine, InstructionEffects effects) {
    entry = function.blocks().get(0);
    lostInJump = machine.farJump().map(effects::flagsWritten).orElse(0L);
    lostInDelaySlot = machine.delaySlotFiller().map(effects::flagsWritten).orElse(0L);
    MachineBlock previous = null;
    for (MachineBlock block : function.blocks()) {
      for (MachineBlock next : new LinkedHashSet<>(block.successors())) {
        predecessors.computeIfAbsent(next, key -> new ArrayList<>()).add(block);
      }
      if (block.instructions().stream()
          .dropWhile(each -> !effects.has(each, InstructionFlag.IS_BRANCH))
          .anyMatch(each -> !effects.has(each, InstructionFlag.IS_BRANCH))) {
        leftEarly.add(block);
      }
      if (previous != null) {
        above.put(block, previous);
      }
      previous = block;
    }
  }

  List<MachineBlock> predecessors(MachineBlock block) {
    return predecessors.getOrDefault(block, List.of());
  }

  /** Whether control may arrive from somewhere other than the predecessors. */
  boolean isEntry(MachineBlock block) {
    return block.equals(entry) || predecessors(block).isEmpty();
  }

  /** The flags that may change between the end of one block and the start of another. */
  long flagsLost(MachineBlock from, MachineBlock to) {
    if (leftEarly.contains(from)) {
      return InstructionEffects.ALL_FLAGS;
    }
    return lostInDelaySlot | (from.equals(above.get(to)) ? 0 : lostInJump);
  }
}
