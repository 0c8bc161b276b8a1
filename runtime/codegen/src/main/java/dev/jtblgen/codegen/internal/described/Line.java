package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.List;

/** A line of a function's finished code. */
sealed interface Line {
  /** At most how many bytes the line has. */
  default long bytes() {
    return 0;
  }

  record Label(String name) implements Line {}

  /**
   * A place between two instructions at which a pool may stand. {@code isReached} says whether code
   * falls through it.
   */
  record Gap(boolean isReached) implements Line {}

  /** What an entry of a pool holds. A symbol with no name is a plain number. */
  record Literal(MachineOperand.Symbolic value, int bytes) {}

  record Entry(String label, Literal literal) {}

  /**
   * Literals among the code, each aligned to its size. The first line of a function goes before the
   * function's label.
   *
   * @param jump leads over the entries to {@code end}; both are empty if no code runs into the pool
   * @param alignment what the next instruction needs
   */
  record Pool(List<Line> jump, List<Entry> entries, long alignment, String end, long bytes)
      implements Line {}

  /** An instruction that can be printed, and what fills its delay slot. */
  record Code(List<MachineInstruction> instructions, long bytes) implements Line {}
}
