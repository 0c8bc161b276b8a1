package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.dwarf.FramePosition;
import dev.jtblgen.codegen.internal.dwarf.FrameState;
import dev.jtblgen.codegen.internal.select.IrPosition;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.SourcePosition;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Puts the prologue and the epilogues into a function. */
final class FrameInsertion {
  private final Prologue maker;
  private final Snippets snippets;
  private final Cells cells;

  FrameInsertion(Prologue maker, Snippets snippets) {
    this.maker = maker;
    this.snippets = snippets;
    this.cells = snippets.cells();
  }

  /**
   * Returns the state of the frame in the body. If more registers are needed, it returns nothing
   * and changes nothing.
   *
   * @param unprotected what may be overwritten without being saved
   * @param passing what may hold an argument
   * @param wrapping may find a later place for the prologue
   * @param isDescribed whether the instructions are to say what they do to the frame
   */
  Optional<FrameState> insert(
      MachineFunction function,
      BitSet unprotected,
      BitSet passing,
      Optional<ShrinkWrapping> wrapping,
      boolean isDescribed) {
    FrameCode entry = maker.entry(unprotected, passing);
    Map<MachineInstruction, FrameCode> exits = new HashMap<>();
    for (MachineInstruction each : function.instructions()) {
      if (describe(each).has(InstructionFlag.IS_RETURN)) {
        exits.computeIfAbsent(each, last -> maker.exit(last, entry.state(), unprotected));
      }
    }
    if (!entry.isComplete() || !exits.values().stream().allMatch(FrameCode::isComplete)) {
      return Optional.empty();
    }
    SourcePosition start = new IrPosition(function.source().position());
    int cost = entry.instructions().size();
    Optional<ShrinkWrapping.Plan> plan =
        wrapping
            .flatMap(it -> it.find(2 * cost))
            .filter(it -> isSafe(maker.entry(unprotected, it.live()), it.live(), unprotected));
    FrameCode prologue = plan.map(it -> maker.entry(unprotected, it.live())).orElse(entry);
    Set<MachineBlock> frameless = plan.map(ShrinkWrapping.Plan::apply).orElse(Set.of());
    for (MachineBlock block : function.blocks()) {
      List<MachineInstruction> code = block.instructions();
      if (frameless.contains(block)) {
        code.replaceAll(each -> isDescribed ? withoutFrame(each, start) : each);
        continue;
      }
      for (int index = code.size() - 1; index >= 0; index--) {
        MachineInstruction last = code.get(index);
        if (describe(last).has(InstructionFlag.IS_RETURN)) {
          FrameCode made = requireNonNull(exits.get(last));
          List<MachineInstruction> exit =
              isDescribed
                  ? made.annotated(last.position().orElse(start), false)
                  : made.instructions();
          MachineInstruction leaving = exit.get(exit.size() - 1);
          code.set(index, isDescribed ? leaving : leaving.locatedAt(last));
          code.addAll(index, exit.subList(0, exit.size() - 1));
        }
      }
    }
    plan.map(ShrinkWrapping.Plan::start)
        .orElse(function.blocks().get(0))
        .instructions()
        .addAll(0, isDescribed ? prologue.annotated(start, true) : prologue.instructions());
    return Optional.of(entry.state());
  }

  /**
   * Whether the prologue clobbers no live register. At the entry only arguments are live, but after
   * shrink-wrapping its scratch registers may be live too.
   */
  private boolean isSafe(FrameCode prologue, BitSet live, BitSet unprotected) {
    BitSet lost = cells.writtenBy(prologue.instructions());
    lost.and(unprotected);
    return prologue.isComplete() && !lost.intersects(live);
  }

  private MachineInstruction withoutFrame(MachineInstruction each, SourcePosition start) {
    FramePosition position =
        new FramePosition(
            each.position().orElse(start), maker.onEntry(), each.position().isEmpty());
    return new MachineInstruction(each.opcode(), each.operands(), each.memory(), position);
  }

  private InstructionDescriptor describe(MachineInstruction instruction) {
    return snippets.instructions().describe(instruction.opcode());
  }
}
