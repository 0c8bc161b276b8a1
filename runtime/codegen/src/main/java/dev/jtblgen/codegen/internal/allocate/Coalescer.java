package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.analysis.CallGraph;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives the two sides of a copy one virtual register, if they have one class and never hold
 * different values at once. That cannot be undone, so copies of sub-registers and between classes
 * are left to {@link RegisterAllocator}, whose bundles can be taken apart again.
 */
public final class Coalescer {
  private Coalescer() {}

  public static void run(
      MachineFunction function,
      InstructionInfo instructions,
      RegisterClasses classes,
      Effort effort) {
    Set<VirtualRegister> concerned = concerned(function, instructions, classes);
    // Merged values share a spill slot, but the second return of setjmp needs the older value.
    if (concerned.isEmpty() || CallGraph.hasCallThatReturnsTwice(function.source())) {
      return;
    }
    Supplier<Code> analysis =
        () -> {
          Code code = new Code(function, instructions, classes, concerned::contains);
          Liveness.compute(code, true);
          return code;
        };
    Code code = commute(analysis, classes);
    code = code == null ? analysis.get() : code;
    if (effort == Effort.THOROUGH) {
      code.weighBranches();
    }
    merge(code);
  }

  /**
   * Commutes operands, and returns the analysis if it is still valid. Null if the function has
   * changed, so that two analyses are never in memory at once.
   */
  private static @Nullable Code commute(Supplier<Code> analysis, RegisterClasses classes) {
    Code code = analysis.get();
    return Commuter.run(code, classes) ? null : code;
  }

  private static void merge(Code code) {
    code.ranges.values().forEach(Bundle::around);
    for (NumberedInstruction copy : code.copies()) {
      if (copy.instruction.operand(0) instanceof VirtualRegister to
          && copy.instruction.operand(1) instanceof VirtualRegister from
          && to.registerClass().equals(from.registerClass())
          && copy.mentions.get(0).range.allowed.equals(copy.mentions.get(1).range.allowed)) {
        Bundle.join(copy, code.file);
      }
    }
    List<List<Change>> changes = new ArrayList<>();
    for (Block block : code.blocks) {
      List<Change> renamed = new ArrayList<>(block.steps.size());
      for (NumberedInstruction step : block.steps) {
        renamed.add(rename(step));
      }
      changes.add(renamed);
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

  /**
   * The registers of copies, and of what {@link Commuter} may swap. No other needs its liveness.
   */
  private static Set<VirtualRegister> concerned(
      MachineFunction function, InstructionInfo instructions, RegisterClasses classes) {
    Set<VirtualRegister> registers = new HashSet<>();
    for (MachineInstruction each : function.instructions()) {
      if (classes.isMove(each) || Commuter.maySwap(instructions.describe(each.opcode()))) {
        for (MachineOperand operand : each.operands()) {
          if (operand instanceof VirtualRegister register) {
            registers.add(register);
          } else if (operand instanceof MachineOperand.Part part) {
            registers.add(part.whole());
          }
        }
      }
    }
    return registers;
  }

  private static Change rename(NumberedInstruction step) {
    if (step.mentions.isEmpty() && !step.isMove) {
      return new Change.Kept(step, step.instruction);
    }
    return Change.of(step, Coalescer::nameFor);
  }

  private static MachineOperand nameFor(VirtualOperand mention) {
    VirtualRegister name = mention.range.bundle().members.get(0).register;
    return mention.step.instruction.operand(mention.index) instanceof MachineOperand.Part part
        ? new MachineOperand.Part(name, part.index())
        : name;
  }
}
