package dev.jtblgen.mc.machine;

import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.Register;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One kind of interrupt handler: an {@code InterruptHandler} record of a description.
 *
 * @param attribute the attribute that marks a function of this kind
 * @param kinds the values that the attribute may have; any, if this is empty
 * @param conventions the conventions of the IR that mark such a function too
 * @param entry what comes before the prologue
 * @param exit what comes after the epilogue
 * @param returnInstruction what takes the place of the usual return
 * @param pushedBytes what the hardware and {@code entry} push, unless it is as much as a call does
 * @param kept the registers that need no saving
 * @param saved the registers that are never allocated but may be written, and are always saved
 * @param vectorSection the section that gets the handler's address, or empty
 */
public record InterruptHandler(
    String attribute,
    List<String> kinds,
    List<String> conventions,
    Optional<Opcode> entry,
    Optional<Opcode> exit,
    Optional<Opcode> returnInstruction,
    OptionalInt pushedBytes,
    List<Register> kept,
    List<Register> saved,
    String vectorSection) {
  /** Copies the lists. */
  public InterruptHandler {
    kinds = List.copyOf(kinds);
    conventions = List.copyOf(conventions);
    kept = List.copyOf(kept);
    saved = List.copyOf(saved);
  }
}
