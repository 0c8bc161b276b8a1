package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.dwarf.FramePosition;
import dev.jtblgen.codegen.internal.dwarf.FrameState;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.SourcePosition;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A prologue or an epilogue as it is made, with what each step does to the frame. */
final class FrameCode {
  private final Cells cells;
  private final List<MachineInstruction> code = new ArrayList<>();

  /** The state before each instruction, and the one after the last. */
  private final List<FrameState> states = new ArrayList<>();

  private int lastStep;
  private boolean isComplete = true;

  FrameCode(Cells cells, FrameState start) {
    this.cells = cells;
    states.add(start);
  }

  /** Appends a step, which is empty if it could not be made. */
  void add(Optional<List<MachineInstruction>> step) {
    isComplete &= step.isPresent();
    lastStep = code.size();
    for (MachineInstruction each : step.orElse(List.of())) {
      states.add(state());
      code.add(each);
    }
  }

  /** Says that the last step has left a register so far below the caller's stack pointer. */
  void leaves(Register base, long offset) {
    int from = code.size();
    for (int at = lastStep; at < code.size(); at++) {
      from = cells.touches(base, cells.writtenBy(code.get(at))) ? at + 1 : from;
    }
    states.subList(from, states.size()).replaceAll(state -> state.basedOn(base, offset));
  }

  /** Says that the last step has saved a register, so far from the caller's stack pointer. */
  void saves(Register register, long place) {
    states.set(code.size(), state().saving(register, place));
  }

  void restores(List<Register> registers) {
    registers.forEach(each -> states.set(code.size(), state().restoring(each)));
  }

  boolean isComplete() {
    return isComplete;
  }

  FrameState state() {
    return states.get(code.size());
  }

  List<MachineInstruction> instructions() {
    return code;
  }

  /** The instructions, each with the state of the frame in its position. */
  List<MachineInstruction> annotated(SourcePosition source, boolean isPrologue) {
    List<MachineInstruction> annotated = new ArrayList<>();
    for (MachineInstruction each : code) {
      FramePosition position = new FramePosition(source, states.get(annotated.size()), isPrologue);
      annotated.add(
          new MachineInstruction(each.opcode(), each.operands(), each.memory(), position));
    }
    return annotated;
  }
}
