package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.spi.AllocationOptions;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.InstructionInfo;
import java.util.List;

/** Replaces virtual registers by real ones. {@code docs/architecture.md} describes the method. */
public final class RegisterAllocator {
  private RegisterAllocator() {}

  public static void run(
      MachineFunction function,
      InstructionInfo instructions,
      RegisterClasses classes,
      AllocationOptions options,
      Effort effort) {
    Code code = new Code(function, instructions, classes);
    if (effort == Effort.THOROUGH) {
      code.weighBranches();
    }
    Liveness.compute(code, false);
    for (LiveRange range : code.ranges.values()) {
      NumberedInstruction source = range.onlyWriter();
      if (source != null && source.isRematerializable()) {
        range.constant = source;
      }
      Bundle.around(range);
    }
    code.copies().forEach(copy -> Bundle.join(copy, code.file));
    new Assignment(code, options, effort).run();
    Rewriter rewriter = new Rewriter(code, options.spillCode());
    List<List<Change>> plan = rewriter.plan(effort);
    if (effort == Effort.THOROUGH) {
      RedundantMoves.drop(code, plan, options.reserved());
    }
    Checker.runIfAsked(code, plan, options.reserved());
    rewriter.apply(plan);
  }
}
