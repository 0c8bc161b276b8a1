package dev.jtblgen.codegen.internal.flags;

import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MemoryOperand;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes sure that each instruction of a carry chain gets the flags of the one before it. A
 * constant, a copy or spill code that would clobber the flags is moved above the chain, if
 * possible.
 */
final class ChainRepair {
  private final InstructionEffects effects;

  ChainRepair(InstructionEffects effects) {
    this.effects = effects;
  }

  /** Returns the links that stay cut off. */
  List<Mark.Link> run(MachineFunction function) {
    List<Mark.Link> broken = new ArrayList<>();
    for (MachineBlock block : function.blocks()) {
      broken.addAll(repair(block.instructions()));
    }
    return broken;
  }

  /** The same for the instructions of one block. */
  List<Mark.Link> repair(List<MachineInstruction> code) {
    List<Mark.Link> broken = new ArrayList<>();
    Object chain = null;
    int head = 0;
    int giver = 0;
    for (int at = 0; at < code.size(); at++) {
      Mark.Link link = Mark.on(code.get(at), Mark.Link.class);
      if (link == null) {
        continue;
      }
      if (link.takes() == 0) {
        chain = link.chain();
        head = at;
      } else if (!link.chain().equals(chain)) {
        broken.add(link);
        continue;
      }
      for (int between = giver + 1; between < at && link.takes() != 0; between++) {
        if ((effects.flagsWritten(code.get(between)) & link.takes()) == 0) {
          continue;
        }
        if (!canMoveAbove(code.get(between), code.subList(head, between))) {
          broken.add(link);
          break;
        }
        code.add(head++, code.remove(between));
        giver++;
      }
      giver = link.gives() ? at : giver;
    }
    return broken;
  }

  private boolean canMoveAbove(MachineInstruction moved, List<MachineInstruction> others) {
    if (Mark.on(moved, Mark.class) != null
        || effects.flagsRead(moved.opcode()) != 0
        || effects.has(moved, InstructionFlag.IS_CALL)
        || (effects.has(moved, InstructionFlag.HAS_SIDE_EFFECTS) && !effects.isCopy(moved))) {
      return false;
    }
    for (MachineInstruction other : others) {
      boolean needsOrder =
          (stores(moved) && touchesMemory(other))
              || (stores(other) && touchesMemory(moved))
              || effects.mentioned(other).stream().anyMatch(it -> effects.overwrites(moved, it))
              || effects.mentioned(moved).stream().anyMatch(it -> effects.overwrites(other, it));
      if (needsOrder) {
        return false;
      }
    }
    return true;
  }

  private boolean stores(MachineInstruction instruction) {
    return effects.has(instruction, InstructionFlag.MAY_STORE)
        || instruction.memory().stream().anyMatch(it -> it.kind() != MemoryOperand.Kind.LOAD)
        || (effects.has(instruction, InstructionFlag.HAS_SIDE_EFFECTS)
            && !effects.isCopy(instruction));
  }

  private boolean touchesMemory(MachineInstruction instruction) {
    return stores(instruction)
        || effects.has(instruction, InstructionFlag.MAY_LOAD)
        || !instruction.memory().isEmpty();
  }
}
