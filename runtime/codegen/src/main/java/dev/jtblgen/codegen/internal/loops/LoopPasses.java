package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.internal.transform.DeadCode;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionInfo;

/** This package's passes, for one subtarget. Immutable. */
public final class LoopPasses {
  private final Legality legality;
  private final InstructionInfo instructions;
  private final RegisterClasses classes;
  private final ValueType pointer;

  public LoopPasses(
      Legality legality, InstructionInfo instructions, RegisterClasses classes, ValueType pointer) {
    this.legality = legality;
    this.instructions = instructions;
    this.classes = classes;
    this.pointer = pointer;
  }

  private Costs costsFor(ModuleContext context) {
    int registers = classes.file().info().describe(classes.holding(pointer)).members().size();
    return new Costs(legality, instructions, pointer, context.layout().data(), registers);
  }

  /** Gives loops their preheaders and their best counters. */
  public void reduceLoops(ModuleContext context) {
    if (context.optimizationLevel() > 0) {
      Costs costs = costsFor(context);
      context.forEachFunction(each -> reduceLoops(each, costs, context.layout().data()));
    }
  }

  private void reduceLoops(IrFunction function, Costs costs, DataLayout layout) {
    Loops loops = new Loops(function);
    if (loops.innerFirst().isEmpty()) {
      return;
    }
    loops = LoopEdges.split(loops) ? new Loops(function) : loops;
    Sums sums = new Sums(layout);
    for (Loop loop : loops.innerFirst()) {
      BasicBlock preheader = loop.preheader();
      BasicBlock latch = loop.latch();
      if (preheader != null && latch != null) {
        StrengthReduction.run(new Inductions(loop, preheader, latch, sums), costs);
        CounterSteps.place(new Inductions(loop, preheader, latch, sums), costs);
      }
      if (preheader != null) {
        InvariantAddresses.hoist(loop, preheader, costs, sums);
      }
    }
    DeadCode.remove(function);
    if (costs.hasIncrements()) {
      PointerInductions.run(loops, sums, costs);
      DeadCode.remove(function);
    }
  }

  /**
   * Lets addresses that lie close together share a base, and returns the variables that must
   * therefore stay together. Also gives the constants of phis their edges.
   *
   * @param mayGroup false if each variable is to have a section of its own
   */
  public MergedGlobals shareBases(ModuleContext context, boolean mayGroup) {
    if (context.optimizationLevel() == 0) {
      return MergedGlobals.NONE;
    }
    Costs costs = costsFor(context);
    MergedGlobals neighbours =
        mayGroup && costs.ofAccessToSymbol() > 0
            ? MergedGlobals.in(context.module(), context.layout())
            : MergedGlobals.NONE;
    Sums sums = new Sums(context.layout().data());
    context.forEachFunction(
        function -> {
          Loops loops = new Loops(function);
          AddressSinking.run(function, loops, costs, sums);
          SharedBases.run(loops, costs, sums, neighbours);
          ConstantEdges.split(function);
        });
    return neighbours;
  }

  /** Runs between selection and allocation. */
  public void placeConstants(MachineFunction function) {
    ConstantHoisting.run(function, instructions, classes);
    function.blocks().forEach(block -> IncrementSinking.run(block, instructions, classes));
  }
}
