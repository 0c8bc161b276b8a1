package dev.jtblgen.mc.behaviour;

import java.util.List;

/** One step of what an instruction does. The steps of a list happen in order. */
public sealed interface Effect {
  /** Keeps a value for later steps. Each local is set in one place. */
  record Let(Term.Local local, Term value) implements Effect {}

  /** Replaces all that a cell holds. */
  record Write(Cell cell, Term value) implements Effect {}

  /** Writes a value to memory; compare {@link Term.Load}. */
  record Store(int space, Term address, Term value) implements Effect {}

  /** Steps that happen only if an {@code i1} is set. */
  record When(Term condition, List<Effect> effects) implements Effect {}

  /**
   * Chooses the next instruction, by its address in bytes. The remaining steps still happen, and so
   * does the instruction in a delay slot.
   */
  record Jump(Term address) implements Effect {}

  /** Passes over the next instruction, whatever its size. */
  record Skip() implements Effect {}

  /** Asks the host for a service, with the registers that the description names. */
  record SystemCall() implements Effect {}

  /** Ends the program normally, as an instruction that sleeps for ever does. */
  record Halt() implements Effect {}

  /** Stops the program as faulty, or in the debugger. */
  record Trap() implements Effect {}
}
