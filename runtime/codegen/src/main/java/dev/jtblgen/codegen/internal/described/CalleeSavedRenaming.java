package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.flags.Flags;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Replaces callee-saved registers by registers that need no saving, in code that runs before the
 * prologue. The best replacement is the register that the value was copied from, since the copy
 * then disappears.
 */
final class CalleeSavedRenaming {
  private record Use(
      MachineInstruction instruction, BitSet read, BitSet written, BitSet liveAfter) {}

  private final Cells cells;
  private final RegisterRoles roles;
  private final InstructionInfo instructions;
  private final List<Use> uses = new ArrayList<>();
  private final Map<Register, Register> chosen = new LinkedHashMap<>();

  CalleeSavedRenaming(
      List<MachineBlock> blocks, LiveCells live, RegisterRoles roles, Snippets snippets) {
    this.cells = snippets.cells();
    this.roles = roles;
    this.instructions = snippets.instructions();
    for (MachineBlock block : blocks) {
      List<BitSet> after = live.afterEach(block);
      for (int at = 0; at < after.size(); at++) {
        MachineInstruction each = block.instructions().get(at);
        // What a tail call clobbers does not matter, since this function has ended by then.
        boolean leaves = describe(each).has(InstructionFlag.IS_RETURN);
        uses.add(
            new Use(
                each,
                cells.readBy(each),
                leaves ? new BitSet() : cells.writtenBy(each),
                after.get(at)));
      }
    }
  }

  /**
   * Returns whether each of the {@code saved} registers that the code writes has a stand-in.
   *
   * @param arriving what is live at the entry
   */
  boolean choose(List<Register> saved, BitSet free, BitSet arriving) {
    BitSet written = new BitSet();
    uses.forEach(each -> written.or(each.written()));
    BitSet lost = cells.of(saved.stream().filter(each -> cells.touches(each, written)).toList());
    for (Register register : roles.general()) {
      if (cells.touches(register, lost)) {
        Optional<Register> other =
            cells.touches(register, arriving) ? Optional.empty() : standInFor(register, free);
        if (other.isEmpty()) {
          return false;
        }
        chosen.put(register, other.get());
        lost.andNot(cells.of(register));
      }
    }
    return lost.isEmpty();
  }

  private Optional<Register> standInFor(Register register, BitSet free) {
    BitSet taken = cells.of(chosen.values());
    List<Register> candidates = new ArrayList<>(roles.general());
    candidates.removeIf(each -> !cells.isIn(each, free) || cells.touches(each, taken));
    Map<Register, Integer> firstCopies = new HashMap<>();
    for (int at = uses.size() - 1; at >= 0; at--) {
      MachineInstruction instruction = uses.get(at).instruction();
      if (describe(instruction).has(InstructionFlag.IS_MOVE_REG)) {
        for (Register each : candidates) {
          if (isCopy(instruction, register, each)) {
            firstCopies.put(each, at);
          }
        }
      }
    }
    candidates.sort(Comparator.comparingInt(each -> firstCopies.getOrDefault(each, uses.size())));
    return candidates.stream()
        .filter(each -> uses.stream().allMatch(use -> allows(use, register, each)))
        .findFirst();
  }

  private boolean allows(Use use, Register old, Register other) {
    MachineInstruction instruction = use.instruction();
    if (isCopy(instruction, old, other)) {
      return true;
    }
    boolean writesOld = cells.touches(old, use.written());
    if (!writesOld && !cells.touches(old, use.read()) && !cells.touches(other, use.written())) {
      return true;
    }
    // An instruction may write before it has read, so its inputs count as live.
    boolean isEarly =
        describe(instruction).operands().stream().anyMatch(OperandDescriptor::isEarlyClobber)
            || cells.touches(other, cells.of(describe(instruction).implicitDefs()))
            || !use.written().equals(cells.definedBy(instruction));
    BitSet live = isEarly ? Cells.union(use.liveAfter(), use.read()) : use.liveAfter();
    if (cells.touches(other, use.written())
        ? writesOld || cells.touches(old, live)
        : writesOld && cells.touches(other, live)) {
      return false;
    }
    if (!writesOld && !cells.touches(old, use.read())) {
      return true;
    }
    MachineInstruction renamed = renamed(instruction, Map.of(old, other));
    List<OperandDescriptor> declared = describe(instruction).operands();
    for (int at = 0; at < instruction.operands().size(); at++) {
      if (instruction.operand(at).equals(new PhysicalRegister(old))) {
        RegisterClass required =
            at < declared.size() ? declared.get(at).type().requiredClass() : null;
        if (required == null || !roles.registers().contains(required, other)) {
          return false;
        }
      }
    }
    // A sub-register or an implicit operand cannot be renamed.
    return !cells.touches(old, Cells.union(cells.readBy(renamed), cells.writtenBy(renamed)));
  }

  private boolean isCopy(MachineInstruction instruction, Register one, Register other) {
    return describe(instruction).has(InstructionFlag.IS_MOVE_REG)
        && instruction.operands().size() == 2
        && instruction
            .operands()
            .containsAll(List.of(new PhysicalRegister(one), new PhysicalRegister(other)));
  }

  /** For each register that has one, its stand-in. */
  Map<Register, Register> chosen() {
    return chosen;
  }

  /** The code with the stand-ins, and without the copies that those make needless. */
  List<MachineInstruction> applyTo(List<MachineInstruction> code) {
    return code.stream()
        .filter(
            each ->
                chosen.entrySet().stream()
                    .noneMatch(it -> isCopy(each, it.getKey(), it.getValue())))
        .map(each -> renamed(each, chosen))
        .toList();
  }

  private static MachineInstruction renamed(
      MachineInstruction instruction, Map<Register, Register> names) {
    return Flags.withOperandsMapped(
        instruction,
        each ->
            each instanceof PhysicalRegister physical
                ? new PhysicalRegister(names.getOrDefault(physical.register(), physical.register()))
                : each);
  }

  private InstructionDescriptor describe(MachineInstruction instruction) {
    return instructions.describe(instruction.opcode());
  }
}
