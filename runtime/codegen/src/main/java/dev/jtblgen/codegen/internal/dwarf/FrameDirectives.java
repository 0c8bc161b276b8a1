package dev.jtblgen.codegen.internal.dwarf;

import dev.jtblgen.mc.debug.CallFrames;
import dev.jtblgen.mc.debug.DwarfRegisters;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes the {@code .cfi} directives of one function, as the differences between its states. */
final class FrameDirectives {
  private final Directives out;
  private final RegisterInfo registers;
  private final DwarfRegisters numbers;
  private final CallFrames frames;
  private FrameState current;

  /** Starts a function. Assemblers differ in what they assume, so nothing is left to them. */
  FrameDirectives(
      Directives out, RegisterInfo registers, DwarfRegisters numbers, CallFrames frames) {
    this.out = out;
    this.registers = registers;
    this.numbers = numbers;
    this.frames = frames;
    this.current = new FrameState(frames.stackPointer(), frames.pushedBytes(), Map.of());
    out.write(".cfi_startproc");
    out.write(".cfi_return_column " + numbers.returnColumn());
    if (frames.linkRegister().isEmpty()) {
      out.write(".cfi_def_cfa " + numbers.of(frames.stackPointer()) + ", " + current.offset());
      long place = frames.stackBias() - current.offset();
      out.write(".cfi_offset " + numbers.returnColumn() + ", " + place);
    }
  }

  void change(FrameState next) {
    if (!next.base().equals(current.base())) {
      out.write(".cfi_def_cfa " + numbers.of(next.base()) + ", " + next.offset());
    } else if (next.offset() != current.offset()) {
      out.write(".cfi_def_cfa_offset " + next.offset());
    }
    if (!next.saved().equals(current.saved())) {
      Map<Integer, Long> before = columns(current);
      Map<Integer, Long> after = columns(next);
      for (int column : before.keySet()) {
        if (!after.containsKey(column)) {
          out.write(".cfi_restore " + column);
        }
      }
      after.forEach(
          (column, place) -> {
            if (!place.equals(before.get(column))) {
              out.write(".cfi_offset " + column + ", " + place);
            }
          });
    }
    current = next;
  }

  void end() {
    out.write(".cfi_endproc");
  }

  /** A register that DWARF knows only by its parts is left out, since their order is not known. */
  private Map<Integer, Long> columns(FrameState state) {
    Map<Integer, Long> columns = new LinkedHashMap<>();
    state
        .saved()
        .forEach(
            (register, place) -> {
              Collection<Register> parts = registers.describe(register).subRegisters().values();
              if (frames.linkRegister().filter(register::equals).isPresent()) {
                columns.put(numbers.returnColumn(), place);
              } else if (numbers.isNumbered(register) || parts.isEmpty()) {
                columns.put(numbers.of(register), place);
              }
            });
    return columns;
  }
}
