package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.internal.machine.MachineFunction;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.mc.instruction.InstructionInfo;
import java.util.List;

/** Replaces virtual registers by real ones. {@code docs/architecture.md} describes the method. */
public final class RegisterAllocator {
  private RegisterAllocator() {}

  public static void run(
      MachineFunction function,
      InstructionInfo instructions,
      RegisterClasses classes,
      AllocationOptions options) {
    Code code = new Code(function, instructions, classes);
    Liveness.compute(code, false);
    for (LiveRange range : code.ranges.values()) {
      List<Mention> writes = range.mentions.stream().filter(Mention::isWrite).limit(2).toList();
      if (writes.size() == 1 && writes.get(0).step.isRematerializable()) {
        range.constant = writes.get(0).step;
      }
      Bundle.around(range);
    }
    code.copies().forEach(copy -> Bundle.join(copy, code.file));
    new Assignment(code, options).run();
    Rewriter rewriter = new Rewriter(code, options.spillCode());
    List<List<Change>> plan = rewriter.plan();
    Checker.runIfAsked(code, plan, options.reserved());
    rewriter.apply(plan);
  }
}
