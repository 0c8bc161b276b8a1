package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.machine.InterruptHandler;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides which registers one function saves. */
final class SavedRegisters {
  /** An upper bound on the bytes that a relaxed branch or a literal adds to one instruction. */
  private static final int MOST_GROWTH = 12;

  private static final int MOST_PROLOGUE_BYTES = 256;

  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Snippets snippets;
  private final Cells cells;
  private final Pushes pushes;
  private final Optional<InterruptHandler> handler;
  private final BitSet results;
  private final BitSet written = new BitSet();
  private final List<Register> record = new ArrayList<>();
  private final Set<Register> saved = new LinkedHashSet<>();

  /**
   * @param setAside the registers that the frame itself takes
   * @param results the registers of the result, which are not restored
   */
  SavedRegisters(
      MachineFunction function,
      FrameKind kind,
      List<Register> setAside,
      Set<Register> results,
      boolean hasCalls,
      MachineDescription machine,
      RegisterRoles roles,
      Snippets snippets) {
    this.machine = machine;
    this.roles = roles;
    this.snippets = snippets;
    this.cells = snippets.cells();
    this.pushes = new Pushes(machine, roles, snippets.instructions());
    this.handler = kind.handler();
    this.results = cells.of(results);
    noteWrites(function);
    written.or(cells.of(setAside));
    if (kind.chainPointer().isPresent()) {
      machine.linkRegister().ifPresent(record::add);
      record.add(kind.chainPointer().get());
      saved.addAll(record);
    }
    if (handler.isPresent()) {
      saveForHandler(handler.get());
    } else {
      roles.calleeSaved().forEach(this::saveUnlessResult);
    }
    // A reserved frame pointer is not in the callee-saved list, but still holds the caller's value.
    machine.frame().framePointer().filter(setAside::contains).ifPresent(this::saveIfWritten);
    machine
        .linkRegister()
        .filter(link -> hasCalls || cells.touches(link, written))
        .ifPresent(saved::add);
  }

  private void noteWrites(MachineFunction function) {
    for (MachineInstruction each : function.instructions()) {
      InstructionDescriptor descriptor = snippets.instructions().describe(each.opcode());
      // What a return or a tail call writes comes after the epilogue.
      if (!descriptor.has(InstructionFlag.IS_RETURN)) {
        cells.addWritten(each, written);
      }
    }
    written.or(clobberedByFarJumps(function, machine, snippets));
  }

  /**
   * The registers that far jumps may clobber. A far jump may be a call instruction, and branches
   * are relaxed only after the prologue is made.
   */
  static BitSet clobberedByFarJumps(
      MachineFunction function, MachineDescription machine, Snippets snippets) {
    Optional<Opcode> far = machine.farJump();
    if (far.isEmpty()) {
      return new BitSet();
    }
    long bytes = MOST_PROLOGUE_BYTES;
    for (MachineInstruction each : function.instructions()) {
      bytes += snippets.instructions().describe(each.opcode()).size() + MOST_GROWTH;
    }
    return bytes > snippets.reachOfJump()
        ? snippets
            .cells()
            .writtenBy(MachineInstruction.of(far.get(), new MachineOperand.Symbol("far")))
        : new BitSet();
  }

  private void saveForHandler(InterruptHandler kind) {
    BitSet kept = cells.of(kind.kept());
    written.or(cells.of(kind.saved()));
    kind.saved().forEach(this::saveIfWritten);
    // Widest first, so that a part is saved with its whole.
    cells.allocatable().stream()
        .filter(each -> !cells.touches(each, kept))
        .sorted(Comparator.comparingInt(each -> -roles.typeOf(each).bits()))
        .forEach(this::saveIfWritten);
  }

  /** A convention that keeps nearly every register still gives up those of the result. */
  private void saveUnlessResult(Register register) {
    if (cells.touches(register, results)) {
      roles.registers().describe(register).subRegisters().values().forEach(this::saveUnlessResult);
    } else {
      saveIfWritten(register);
    }
  }

  private void saveIfWritten(Register register) {
    if (!cells.touches(register, written)
        || !cells.touches(register, Cells.without(written, cells.of(saved)))) {
      return;
    }
    Collection<Register> parts = roles.registers().describe(register).subRegisters().values();
    if (pushes.of(register).isEmpty()
        && cells.isIn(register, cells.of(parts))
        && parts.stream().allMatch(part -> pushes.of(part).isPresent())) {
      parts.forEach(this::saveIfWritten);
    } else {
      saved.add(register);
    }
  }

  List<Register> all() {
    return List.copyOf(saved);
  }

  /** The registers that must lie side by side at the top of the frame, the highest first. */
  List<Register> frameRecord() {
    return record;
  }

  /** The link register, if it is saved in the caller's frame. A handler has no such frame. */
  Optional<Register> linkInCallersFrame() {
    return machine
        .linkRegister()
        .filter(saved::contains)
        .filter(link -> machine.frame().linkSaveOffset().isPresent() && handler.isEmpty());
  }

  /**
   * The callee-saved registers that need no saving here, but may be saved and restored all the
   * same.
   */
  List<Register> usableAsPadding() {
    BitSet taken = cells.of(saved);
    return roles.calleeSaved().stream()
        .filter(each -> !cells.touches(each, taken) && !cells.touches(each, written))
        .toList();
  }

  /** What the function may overwrite without saving it. */
  BitSet unprotected() {
    BitSet all = cells.of(cells.allocatable());
    if (handler.isEmpty()) {
      return Cells.without(all, cells.of(roles.calleeSaved()));
    }
    all.and(cells.of(handler.get().kept()));
    return all;
  }
}
