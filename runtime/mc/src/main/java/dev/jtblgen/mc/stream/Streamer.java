package dev.jtblgen.mc.stream;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;

/**
 * Receives a module, in the order of its output. An implementation writes text or an object file.
 * Names are those of a symbol table: with the target's prefix, and without quotes.
 */
public interface Streamer {
  /** Says where the next function or variable goes. It is called before each. */
  void section(Section section);

  /** Pads the section to a multiple of {@code bytes}, which is a power of two. */
  void align(long bytes);

  /** Defines a symbol as the current address. */
  void label(String symbol);

  /** States a fact about a symbol, which need not be defined. */
  void attribute(String symbol, SymbolAttribute attribute);

  /** Ends the function or variable that the label {@code symbol} began, which gives its size. */
  void end(String symbol);

  /** Whether {@link #common} may be called. If not, a common variable is emitted as a weak one. */
  default boolean hasCommonSymbols() {
    return true;
  }

  /** Leaves a variable of zeros for the linker to place. */
  void common(String symbol, long size, long alignment);

  /** Appends an unsigned number of 1, 2, 4 or 8 bytes, in the byte order of the data. */
  void integer(long value, int bytes);

  /** Appends a number of 1, 2, 4 or 8 bytes that depends on an address. */
  void address(MachineOperand.Symbolic value, int bytes);

  /** Appends bytes that are 0. */
  void zeros(long count);

  /**
   * Appends an instruction, all of whose registers are physical. A pseudo-instruction that has both
   * steps and an {@code AsmString} arrives unexpanded. Any operands after the declared ones are
   * implicit operands for the allocator.
   */
  void instruction(MachineInstruction instruction);

  /** Defines a symbol as another address, which is a symbol or an immediate. */
  default void alias(String symbol, MachineOperand address) {
    throw new UnsupportedOperationException("this streamer takes no alias, such as " + symbol);
  }

  /** Appends a line that the module itself gave as assembly, in a function or outside any. */
  void assembly(String line);
}
