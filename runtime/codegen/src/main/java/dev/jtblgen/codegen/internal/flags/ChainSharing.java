package dev.jtblgen.codegen.internal.flags;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Drops a wide comparison if the same instructions have compared the same registers on every path.
 * On a machine of 8 bits nearly every comparison is wide.
 */
final class ChainSharing {
  /** How many instructions one search looks at, which keeps the pass linear. */
  private static final int REACH = 96;

  private final InstructionEffects effects;
  private final Edges edges;

  /** The chains that stay because a reader other than their own now relies on them. */
  private final Set<Object> reliedOn = new HashSet<>();

  private final Set<MachineBlock> entered = new HashSet<>();
  private final Set<Object> found = new HashSet<>();
  private int budget;

  ChainSharing(InstructionEffects effects, Edges edges) {
    this.effects = effects;
    this.edges = edges;
  }

  void run(MachineFunction function) {
    for (MachineBlock block : function.blocks()) {
      List<MachineInstruction> code = block.instructions();
      for (int at = 1; at < code.size(); at++) {
        Mark.Link link = Mark.on(code.get(at), Mark.Link.class);
        Mark.Reads reads = Mark.on(code.get(at), Mark.Reads.class);
        // Only a branch is sure to be the one reader of its chain.
        if (link == null
            || reads == null
            || reads.test().foldsLoad()
            || reliedOn.contains(link.chain())
            || !effects.has(code.get(at), InstructionFlag.IS_BRANCH)) {
          continue;
        }
        List<MachineInstruction> chain = chainBefore(code, at);
        int start = at - chain.size();
        entered.clear();
        found.clear();
        budget = REACH;
        if (!chain.isEmpty()
            && holds(block, start, chain, link.takes())
            && !found.contains(link.chain())) {
          reliedOn.addAll(found);
          code.set(at, Mark.removeAll(code.get(at)).plus(reads).plus(new Mark.Repeats(chain)));
          code.subList(start, at).clear();
          at = start;
        }
      }
    }
  }

  /** The chain that ends just before {@code end}, if it is in one piece and only sets flags. */
  private List<MachineInstruction> chainBefore(List<MachineInstruction> code, int end) {
    for (int at = end - 1; at >= 0; at--) {
      MachineInstruction each = code.get(at);
      Mark.Link link = Mark.on(each, Mark.Link.class);
      if (link == null
          || !link.gives()
          || !effects.onlyCompares(each.opcode())
          || effects.has(each, InstructionFlag.MAY_LOAD)
          || effects.has(each, InstructionFlag.HAS_SIDE_EFFECTS)
          || !each.memory().isEmpty()) {
        break;
      }
      if (link.takes() == 0) {
        return code.subList(at, end).stream().map(Mark::removeAll).toList();
      }
    }
    return List.of();
  }

  /** Whether {@code flags}, before instruction {@code end}, are as the chain would set them. */
  private boolean holds(MachineBlock block, int end, List<MachineInstruction> chain, long flags) {
    List<MachineInstruction> code = block.instructions();
    for (int at = end - 1; at >= 0; at--) {
      MachineInstruction each = code.get(at);
      if ((effects.flagsWritten(each) & flags) != 0) {
        boolean isSame = chainBefore(code, at + 1).equals(chain);
        if (isSame) {
          found.add(requireNonNull(Mark.on(each, Mark.Link.class)).chain());
        }
        return isSame && (flags & ~effects.flagsWritten(each)) == 0;
      }
      if (--budget < 0
          || chain.stream()
              .flatMap(link -> link.operands().stream())
              .anyMatch(operand -> effects.overwrites(each, operand))) {
        return false;
      }
    }
    return !entered.add(block)
        || (--budget >= 0
            && !edges.isEntry(block)
            && edges.predecessors(block).stream()
                .allMatch(
                    from ->
                        (edges.flagsLost(from, block) & flags) == 0
                            && holds(from, from.instructions().size(), chain, flags)));
  }
}
