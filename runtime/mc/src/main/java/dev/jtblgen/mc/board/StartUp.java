package dev.jtblgen.mc.board;

import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.Register;
import java.util.List;
import java.util.Optional;

/**
 * What start-up code cannot derive from the machine. The instructions have no operands.
 *
 * @param reset runs first, before there is a stack
 * @param halt stops the processor
 */
public record StartUp(
    Optional<Opcode> reset,
    Optional<Opcode> halt,
    Optional<Register> threadPointer,
    List<VectorTable> vectors,
    List<FixedSection> sections,
    List<AssemblyRoutines> routines) {

  /**
   * What the processor finds at an address of the code's memory, on a reset or an interrupt.
   *
   * @param jump what each entry is, with the symbol as its operand; if empty, an entry is a pointer
   */
  public record VectorTable(long address, List<String> symbols, Optional<Opcode> jump) {}

  /** A section that is never dropped, and that lies at an address of the code's memory. */
  public record FixedSection(String name, long address) {}

  /** Assembly that defines some symbols, for a program that has no other definition of them. */
  public record AssemblyRoutines(List<String> symbols, String text) {}
}
