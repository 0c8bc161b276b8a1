package dev.jtblgen.codegen.internal.allocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.SpillCode;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Writes an assignment into the function: real registers, and the code that links the pieces. */
final class Rewriter {
  private final Code code;
  private final Optional<SpillCode> spillCode;
  private final Map<Integer, List<Change>> insertions = new HashMap<>();
  private final BitSet slotsWithInsertions = new BitSet();

  Rewriter(Code code, Optional<SpillCode> spillCode) {
    this.code = code;
    this.spillCode = spillCode;
  }

  /** What is to become of each block. */
  List<List<Change>> plan(Effort effort) {
    Map<LiveRange, Integer> homes =
        spillCode.map(it -> SpillSlots.assign(code, it, effort)).orElse(Map.of());
    for (LiveRange range : code.ranges.values()) {
      if (range.bundle == null) {
        for (LiveRange piece : range.pieces()) {
          link(piece, homes);
        }
      }
    }
    Function<VirtualOperand, MachineOperand> operands = this::operandFor;
    List<List<Change>> plan = new ArrayList<>();
    for (Block block : code.blocks) {
      List<Change> changes = new ArrayList<>(block.steps.size());
      for (NumberedInstruction step : block.steps) {
        addInsertions(step.slot + NumberedInstruction.RELOAD, changes);
        changes.add(isNeedless(step) ? new Change.Dropped(step) : Change.of(step, operands));
        addInsertions(step.slot + NumberedInstruction.STORE, changes);
      }
      addInsertions(block.slotOf(block.steps.size()), changes);
      plan.add(changes);
    }
    return plan;
  }

  private static boolean isNeedless(NumberedInstruction step) {
    for (VirtualOperand mention : step.mentions) {
      if (mention.range.bundle == null) {
        return true;
      }
    }
    return step.isImplicitDef();
  }

  private MachineOperand operandFor(VirtualOperand mention) {
    return new MachineOperand.PhysicalRegister(
        mention.range.bundle().registerOf(mention.firstLane(), mention.span.count(), code.file));
  }

  private void link(LiveRange piece, Map<LiveRange, Integer> homes) {
    Register register = requireNonNull(piece.bundle().assigned);
    RegisterClass registerClass = piece.register.registerClass();
    for (int slot : piece.reloads) {
      insert(
          slot,
          piece.constant != null
              ? new Change.Rematerialized(piece.constant, register)
              : new Change.Reload(
                  requireNonNull(homes.get(piece.origin)), register, registerClass));
    }
    for (Map.Entry<Integer, Register> copy : piece.copies.entrySet()) {
      insert(copy.getKey(), new Change.Copy(register, copy.getValue(), registerClass));
    }
    for (int slot : piece.stores) {
      insert(
          slot, new Change.Store(requireNonNull(homes.get(piece.origin)), register, registerClass));
    }
  }

  private void insert(int slot, Change change) {
    insertions.computeIfAbsent(slot, key -> new ArrayList<>(1)).add(change);
    slotsWithInsertions.set(slot);
  }

  private void addInsertions(int slot, List<Change> changes) {
    if (slotsWithInsertions.get(slot)) {
      changes.addAll(requireNonNull(insertions.get(slot)));
    }
  }

  void apply(List<List<Change>> plan) {
    for (Block block : code.blocks) {
      List<MachineInstruction> output = block.source.instructions();
      output.clear();
      for (Change change : plan.get(block.number)) {
        if (change instanceof Change.Kept kept) {
          output.add(kept.result());
        } else {
          output.addAll(instructionsFor(change));
        }
      }
    }
  }

  private List<MachineInstruction> instructionsFor(Change change) {
    if (change instanceof Change.Copy copy) {
      return List.of(code.copy(copy.to(), copy.from(), copy.registerClass()).orElseThrow());
    }
    if (change instanceof Change.Store store) {
      return spillCode.orElseThrow().store(store.home(), store.from(), store.registerClass());
    }
    if (change instanceof Change.Reload reload) {
      return spillCode.orElseThrow().reload(reload.to(), reload.home(), reload.registerClass());
    }
    if (change instanceof Change.Rematerialized repeated) {
      MachineOperand result = new MachineOperand.PhysicalRegister(repeated.to());
      return List.of(repeated.step().instruction.withOperand(0, result));
    }
    return List.of();
  }
}
