package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.CompileListener;
import dev.jtblgen.codegen.internal.admit.ConstructCheck;
import dev.jtblgen.codegen.internal.admit.PointerWidths;
import dev.jtblgen.codegen.internal.admit.VariadicLists;
import dev.jtblgen.codegen.internal.allocate.Coalescer;
import dev.jtblgen.codegen.internal.allocate.RegisterAllocator;
import dev.jtblgen.codegen.internal.builtins.Builtins;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.lower.FunctionLowering;
import dev.jtblgen.codegen.internal.lower.Variadics;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.internal.select.FunctionSelector;
import dev.jtblgen.codegen.internal.transform.Budget;
import dev.jtblgen.codegen.internal.transform.DenormalModes;
import dev.jtblgen.codegen.internal.transform.IrPipeline;
import dev.jtblgen.codegen.spi.AllocationOptions;
import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.codegen.spi.FlushToZero;
import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.SpillCode;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.transform.DeadGlobals;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.registry.TargetTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** The passes for one module. At each named point, passes run in the order added. */
public final class Pipeline {
  private final TargetTables tables;
  private final Legality legality;
  private final RegisterClasses classes;
  private final List<Runnable> beforeOptimization = new ArrayList<>();
  private final List<Runnable> beforeInlining = new ArrayList<>();
  private final List<Runnable> beforeSelection = new ArrayList<>();
  private final List<Consumer<MachineFunction>> beforeAllocation = new ArrayList<>();
  private final List<Consumer<MachineFunction>> afterAllocation = new ArrayList<>();
  private final List<Consumer<MachineFunction>> beforeEmission = new ArrayList<>();
  private InliningPolicy inlining = InliningPolicy.BY_COST;
  private boolean allocatesRegisters = true;
  private Function<MachineFunction, AllocationOptions> allocation =
      function -> AllocationOptions.NONE;
  private FlushToZero flushing = operation -> false;
  private VariadicLists variadicLists = Variadics.LISTS;
  private String causeOfPointerWidth = "";
  private int leastLevel;
  private boolean mayShareFunctions;

  Pipeline(TargetTables tables, Legality legality, RegisterClasses classes) {
    this.tables = tables;
    this.legality = legality;
    this.classes = classes;
  }

  /** Says which calls are inlined. A pass before optimization may still do so. */
  public void inline(InliningPolicy policy) {
    inlining = policy;
  }

  /** For a target that cannot compile pointers that stay in memory, as -O0 leaves them. */
  public void alwaysOptimize() {
    leastLevel = 1;
  }

  /** For a target whose assembler allocates the registers. Copies are still coalesced. */
  public void keepVirtualRegisters() {
    allocatesRegisters = false;
  }

  /** For a back end whose lowerings and machine passes may run on several functions at once. */
  public void allowThreads() {
    mayShareFunctions = true;
  }

  /** Says which operations on floats the target can do with subnormal numbers flushed. */
  public void flushWith(FlushToZero hardware) {
    flushing = hardware;
  }

  /** For a target that does not pass variable arguments as {@link Variadics} does. */
  public void layOutVariadics(VariadicLists lists) {
    variadicLists = lists;
  }

  /** Ends the message for a module that depends on pointers of another width. */
  public void explainPointerWidth(String cause) {
    causeOfPointerWidth = cause;
  }

  /** Says which registers each function may have, and how it spills. */
  public void allocateWith(Function<MachineFunction, AllocationOptions> options) {
    allocation = options;
  }

  /** The same for a target that reserves nothing. */
  public void spillWith(Function<MachineFunction, SpillCode> spillCode) {
    allocateWith(function -> AllocationOptions.NONE.spillingWith(spillCode.apply(function)));
  }

  /** Adds a pass over the IR as it was given. */
  public void beforeOptimization(Runnable pass) {
    beforeOptimization.add(pass);
  }

  /** Adds a pass over the IR once the built-in functions have bodies. */
  public void beforeInlining(Runnable pass) {
    beforeInlining.add(pass);
  }

  /** Adds a pass over the optimized IR. */
  public void beforeSelection(Runnable pass) {
    beforeSelection.add(pass);
  }

  public void beforeAllocation(Consumer<MachineFunction> pass) {
    beforeAllocation.add(pass);
  }

  public void afterAllocation(Consumer<MachineFunction> pass) {
    afterAllocation.add(pass);
  }

  public void beforeEmission(Consumer<MachineFunction> pass) {
    beforeEmission.add(pass);
  }

  String run(ModuleContext context, Backend backend, Set<Construct> honoured) {
    admit(context, honoured);
    Budget budget = context.budget();
    budget.check(context.module());
    DenormalModes.apply(context.module(), flushing);
    beforeOptimization.forEach(Runnable::run);
    Trace trace = new Trace(context.listener());
    int level = Math.max(leastLevel, context.options().optimizationLevel());
    Builtins.expand(
        context.module(), !legality.types().demotesDoubles(), context.layout().hasOpenClBuiltins());
    beforeInlining.forEach(Runnable::run);
    new IrPipeline(context.layout().data(), level, inlining)
        .run(context.module(), budget, trace::module);
    budget.check(context.module());
    beforeSelection.forEach(Runnable::run);
    trace.module("prepare-selection", context.module());
    List<IrFunction> sources = context.module().functions();
    sources.removeIf(
        each ->
            each.isDeclaration()
                || (each.linkage() == Linkage.AVAILABLE_EXTERNALLY
                    && legality.has(TargetProperty.OMITS_AVAILABLE_EXTERNALLY)));
    return backend.print(
        FunctionWorkers.compileAll(
            sources,
            mayShareFunctions ? context.options().threads() : 1,
            context.listener(),
            (source, listener) -> {
              MachineFunction compiled;
              do {
                compiled = select(source, context.layout(), backend, listener);
                allocate(compiled, new Trace(listener));
              } while (!backend.finish(compiled));
              return compiled;
            }));
  }

  /** Refuses what would lose its meaning. What nothing uses, as in a linked library, cannot. */
  private void admit(ModuleContext context, Set<Construct> honoured) {
    IrModule module = context.module();
    LinkerDirections.resolveAliases(module, context.layout().data());
    DeadGlobals.remove(module);
    ConstructCheck.run(module, context.layout(), honoured);
    variadicLists.check(module);
    PointerWidths.check(module, context.layout(), causeOfPointerWidth);
  }

  /** A method of its own, so that the graph is garbage before the allocator needs the room. */
  private MachineFunction select(
      IrFunction source, ModuleLayout layout, Backend backend, CompileListener listener) {
    FunctionLowering.Result graph =
        FunctionLowering.lower(source, layout, legality, backend.lowering(source));
    graph.warnings().forEach(listener::warning);
    FunctionSelector selector =
        new FunctionSelector(legality.selector(), tables.instructions(), classes);
    return new MachineFunction(source, selector.select(graph.blocks()), graph.frame());
  }

  private void allocate(MachineFunction function, Trace trace) {
    trace.function("select", function);
    beforeAllocation.forEach(pass -> pass.accept(function));
    Coalescer.run(function, tables.instructions(), classes);
    if (allocatesRegisters) {
      RegisterAllocator.run(function, tables.instructions(), classes, allocation.apply(function));
    }
    afterAllocation.forEach(pass -> pass.accept(function));
    trace.function("allocate", function);
    beforeEmission.forEach(pass -> pass.accept(function));
  }

  /** The instructions for nodes that belong to no function and need no register. */
  public List<MachineInstruction> select(Consumer<GraphBuilder> nodes) {
    GraphBlock block = new GraphBlock("");
    nodes.accept(new Legalizer(legality, block));
    return new FunctionSelector(legality.selector(), tables.instructions(), classes)
        .select(List.of(block))
        .get(0)
        .instructions();
  }
}
