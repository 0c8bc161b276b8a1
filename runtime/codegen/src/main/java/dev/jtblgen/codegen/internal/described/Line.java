package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.mc.instruction.MachineInstruction;
import java.util.List;

/** A line of a function's finished code. */
sealed interface Line {
  record Label(String name) implements Line {}

  /** An instruction that can be printed, and what fills its delay slot. */
  record Code(List<MachineInstruction> instructions, long bytes) implements Line {}
}
