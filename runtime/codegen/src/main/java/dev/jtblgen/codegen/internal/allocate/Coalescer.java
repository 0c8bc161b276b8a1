package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.internal.machine.MachineFunction;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Gives the two sides of a copy one virtual register, if they have one class and never hold
 * different values at once. That cannot be undone, so lanes and narrower classes are left to {@link
 * RegisterAllocator}, which can take back what it joins.
 */
public final class Coalescer {
  private Coalescer() {}

  public static void run(
      MachineFunction function, InstructionInfo instructions, RegisterClasses classes) {
    Code code = new Code(function, instructions, classes);
    Liveness.compute(code, true);
    if (Commuter.run(code, classes)) {
      code = new Code(function, instructions, classes);
      Liveness.compute(code, true);
    }
    code.ranges.values().forEach(Bundle::around);
    for (Step copy : code.copies()) {
      if (copy.instruction.operand(0) instanceof VirtualRegister to
          && copy.instruction.operand(1) instanceof VirtualRegister from
          && to.registerClass().equals(from.registerClass())
          && copy.mentions.get(0).range.allowed.equals(copy.mentions.get(1).range.allowed)) {
        Bundle.join(copy, code.file);
      }
    }
    List<List<Change>> changes = new ArrayList<>();
    for (Block block : code.blocks) {
      changes.add(block.steps.stream().map(Coalescer::rename).toList());
    }
    Checker.runIfAsked(code, changes, Set.of());
    for (Block block : code.blocks) {
      List<MachineInstruction> output = block.source.instructions();
      output.clear();
      for (Change change : changes.get(block.number)) {
        if (change instanceof Change.Kept kept) {
          output.add(kept.result());
        }
      }
    }
  }

  private static Change rename(Step step) {
    return Change.of(
        step,
        mention -> {
          VirtualRegister name = mention.range.bundle().members.get(0).register;
          return step.instruction.operand(mention.index) instanceof MachineOperand.Part part
              ? new MachineOperand.Part(name, part.index())
              : name;
        });
  }
}
