package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.internal.lower.TargetLowering;
import dev.jtblgen.codegen.internal.machine.MachineFunction;
import dev.jtblgen.ir.IrFunction;
import java.util.List;

/** The hand-written part of a target, for the compilation of one module. */
public interface Backend {
  /** Says which shared passes run, and adds the target's own. */
  void configure(Pipeline pipeline);

  /** A lowering for one function. On one thread, they are asked for in the order of the module. */
  TargetLowering lowering(IrFunction function);

  /** Completes a function that has its registers. False asks for it to be lowered again. */
  default boolean finish(MachineFunction function) {
    return true;
  }

  /** The text of the whole module. */
  String print(List<MachineFunction> functions);
}
