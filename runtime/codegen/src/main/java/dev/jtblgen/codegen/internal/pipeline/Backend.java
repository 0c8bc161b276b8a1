package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.internal.lower.TargetLowering;
import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.List;
import java.util.Set;

/** The hand-written part of a target, for the compilation of one module. */
public interface Backend {
  /** What the back end gives its meaning, although the table of {@link Fates} refuses it. */
  Set<Construct> honours();

  /** Says which shared passes run, and adds the target's own. */
  void configure(Pipeline pipeline);

  /**
   * Whether the instruction for an {@code atomicrmw}, if the target has one, gives the IR's result.
   * If not, the update is done in a loop around compare-and-swap.
   */
  default boolean hasExactAtomic(Instruction update, AddressSpace space) {
    return true;
  }

  /** A lowering for one function. On one thread, they are asked for in the order of the module. */
  TargetLowering lowering(IrFunction function);

  /** Completes a function that has its registers. False asks for it to be lowered again. */
  default boolean finish(MachineFunction function) {
    return true;
  }

  /** The text of the whole module. */
  String print(List<MachineFunction> functions);
}
