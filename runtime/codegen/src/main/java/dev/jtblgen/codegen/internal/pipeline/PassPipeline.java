package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.internal.admit.ConstructCheck;
import dev.jtblgen.codegen.internal.admit.PointerWidths;
import dev.jtblgen.codegen.internal.admit.VariadicLists;
import dev.jtblgen.codegen.internal.allocate.Coalescer;
import dev.jtblgen.codegen.internal.allocate.Effort;
import dev.jtblgen.codegen.internal.allocate.RegisterAllocator;
import dev.jtblgen.codegen.internal.builtins.Builtins;
import dev.jtblgen.codegen.internal.flags.Flags;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.intrinsics.IntrinsicExpansion;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.loops.LoopPasses;
import dev.jtblgen.codegen.internal.lower.FunctionLowering;
import dev.jtblgen.codegen.internal.lower.Variadics;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.internal.select.FunctionSelector;
import dev.jtblgen.codegen.internal.transform.Budget;
import dev.jtblgen.codegen.internal.transform.DenormalModes;
import dev.jtblgen.codegen.internal.transform.IrPipeline;
import dev.jtblgen.codegen.internal.transform.SwitchTarget;
import dev.jtblgen.codegen.spi.AllocationOptions;
import dev.jtblgen.codegen.spi.Backend;
import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.codegen.spi.FlushToZero;
import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.codegen.spi.Pipeline;
import dev.jtblgen.ir.DebugLocation;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.transform.DeadGlobals;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.registry.TargetTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The passes for one module: the shared stages, and what a back end adds between them. */
public final class PassPipeline implements Pipeline {
  private static final String DENORMALS = "apply-denormal-modes";
  private static final String BUILTINS = "expand-builtins";
  private static final String SELECT = "select";
  private static final String ALLOCATE = "allocate";

  private final TargetTables tables;
  private final Legality legality;
  private final RegisterClasses classes;
  private final LoopPasses loops;

  private final List<Pass<ModuleContext>> beforeOptimization = new ArrayList<>();
  private final List<Pass<ModuleContext>> beforeInlining = new ArrayList<>();
  private final List<Pass<ModuleContext>> beforeSelection = new ArrayList<>();
  private final List<Pass<MachineFunction>> beforeAllocation = new ArrayList<>();
  private final List<Pass<MachineFunction>> afterAllocation = new ArrayList<>();

  private InliningPolicy inlining = InliningPolicy.BY_COST;
  private boolean allocatesRegisters = true;
  private Function<MachineFunction, AllocationOptions> allocation =
      function -> AllocationOptions.NONE;
  private FlushToZero flushing = operation -> false;
  private VariadicLists variadicLists = Variadics.LISTS;
  private String causeOfPointerWidth = "";
  private @Nullable SwitchTarget switchTarget;
  private int leastLevel;
  private boolean mayShareFunctions;
  private boolean reservesNull;
  private boolean combinesNodes;
  private boolean hasStarted;

  PassPipeline(TargetTables tables, Legality legality, RegisterClasses classes, ValueType pointer) {
    this.loops = new LoopPasses(legality, tables.instructions(), classes, pointer);
    this.tables = tables;
    this.legality = legality;
    this.classes = classes;
  }

  @Override
  public void inline(InliningPolicy policy) {
    inlining = policy;
  }

  @Override
  public void alwaysOptimize() {
    leastLevel = 1;
  }

  @Override
  public void keepVirtualRegisters() {
    allocatesRegisters = false;
  }

  @Override
  public void allowThreads() {
    mayShareFunctions = true;
  }

  @Override
  public void reserveNull() {
    reservesNull = true;
  }

  /** From level 1, makes nodes cheaper by their known bits and the costs of the patterns. */
  public void combineNodes() {
    combinesNodes = true;
  }

  /** The instructions of the target. */
  public InstructionInfo instructions() {
    return tables.instructions();
  }

  /** What the subtarget can do. */
  public Legality legality() {
    return legality;
  }

  /** The passes on loops, constants and addresses. */
  public LoopPasses loops() {
    return loops;
  }

  boolean reservesNull() {
    return reservesNull;
  }

  @Override
  public void flushWith(FlushToZero hardware) {
    flushing = hardware;
  }

  /** For a target that does not pass variable arguments as {@link Variadics} does. */
  public void layOutVariadics(VariadicLists lists) {
    variadicLists = lists;
  }

  /** Lets switches be more than comparisons. */
  public void lowerSwitchesFor(SwitchTarget target) {
    switchTarget = target;
  }

  @Override
  public void explainPointerWidth(String cause) {
    causeOfPointerWidth = cause;
  }

  @Override
  public void allocateWith(Function<MachineFunction, AllocationOptions> options) {
    allocation = options;
  }

  @Override
  public void beforeOptimization(Pass<ModuleContext> pass) {
    add(beforeOptimization, pass);
  }

  @Override
  public void beforeInlining(Pass<ModuleContext> pass) {
    add(beforeInlining, pass);
  }

  @Override
  public void beforeSelection(Pass<ModuleContext> pass) {
    add(beforeSelection, pass);
  }

  @Override
  public void beforeAllocation(Pass<MachineFunction> pass) {
    add(beforeAllocation, pass);
  }

  @Override
  public void afterAllocation(Pass<MachineFunction> pass) {
    add(afterAllocation, pass);
  }

  private <T> void add(List<Pass<T>> point, Pass<T> pass) {
    if (hasStarted) {
      throw new IllegalStateException("the pass '" + pass.name() + "' is added while passes run");
    }
    if (names().contains(pass.name())) {
      throw new IllegalArgumentException("two passes have the name '" + pass.name() + "'");
    }
    point.add(pass);
  }

  /** The name of every pass, in the order in which they run. */
  private List<String> names() {
    List<String> names = new ArrayList<>();
    names.add(DENORMALS);
    addNames(beforeOptimization, names);
    names.add(BUILTINS);
    addNames(beforeInlining, names);
    names.addAll(IrPipeline.STAGES);
    addNames(beforeSelection, names);
    names.add(SELECT);
    addNames(beforeAllocation, names);
    names.add(ALLOCATE);
    addNames(afterAllocation, names);
    return names;
  }

  private static void addNames(List<? extends Pass<?>> passes, List<String> names) {
    for (Pass<?> pass : passes) {
      names.add(pass.name());
    }
  }

  String run(Compilation context, Backend backend, Set<Construct> honoured) {
    IrModule module = context.module();
    Trace trace = context.request().trace();
    hasStarted = true;
    trace.beforePasses(List.copyOf(names()));
    admit(context, honoured);
    Budget budget = context.budget();
    budget.check(module);

    DenormalModes.apply(module, flushing);
    trace.afterPass(DENORMALS, module);
    runAll(beforeOptimization, context);
    Builtins.expand(
        module, !legality.types().demotesDoubles(), context.layout().hasOpenClBuiltins());
    trace.afterPass(BUILTINS, module);
    runAll(beforeInlining, context);
    int level = Math.max(leastLevel, context.optimizationLevel());
    new IrPipeline(context.layout().data(), level, inlining)
        .withUnalignedAccess(legality.types().widestUnaligned())
        .withWordCopies(
            combinesNodes && level > 0 ? legality.types().widestInteger() / Byte.SIZE : 1)
        .withSwitchesFor(switchTarget)
        .withWorkers(context.workers())
        .run(module, budget, trace::afterPass);
    runAll(beforeSelection, context);
    return generate(context, backend, level);
  }

  /** Takes each function from selection to the text. */
  private String generate(Compilation context, Backend backend, int level) {
    Trace trace = context.request().trace();

    Legality used =
        combinesNodes && level > 0 ? legality.combining(tables.instructions()) : legality;
    List<IrFunction> sources = context.module().functions();
    sources.removeIf(
        each ->
            each.isDeclaration()
                || (each.linkage() == Linkage.AVAILABLE_EXTERNALLY
                    && legality.has(TargetProperty.OMITS_AVAILABLE_EXTERNALLY)));
    int threads = mayShareFunctions ? context.request().threads() : 1;
    BiFunction<IrFunction, Trace, MachineFunction> compiler =
        (source, own) -> {
          MachineFunction compiled;
          Flags.FunctionFlags flags = legality.flags().start();
          do {
            compiled = select(source, context.layout(), used.in(flags), backend, own);
            allocate(compiled, used, flags, own);
          } while (!backend.finish(compiled) || !flags.finish(compiled, level > 0));
          return compiled;
        };
    if (backend instanceof StreamingBackend streaming) {
      StreamingBackend.Writer writer = streaming.open(sources);
      FunctionWorkers.compileAll(
          sources, threads, trace, compiler.andThen(writer::prepare), Runnable::run);
      return writer.close();
    }
    List<MachineFunction> functions = new ArrayList<>();
    FunctionWorkers.compileAll(sources, threads, trace, compiler, functions::add);
    return backend.print(functions);
  }

  private static void runAll(List<Pass<ModuleContext>> passes, Compilation context) {
    for (Pass<ModuleContext> pass : passes) {
      pass.run(context);
      context.request().trace().afterPass(pass.name(), context.module());
    }
  }

  private static void runAll(
      List<Pass<MachineFunction>> passes, MachineFunction function, Trace trace) {
    for (Pass<MachineFunction> pass : passes) {
      pass.run(function);
      trace.afterPass(pass.name(), function);
    }
  }

  /**
   * Refuses the constructs that the target cannot honour. Unused globals, as in a linked library,
   * are exempt.
   */
  private void admit(Compilation context, Set<Construct> honoured) {
    IrModule module = context.module();
    LinkerGlobals.resolveAliases(module, context.layout().data(), honoured);
    DeadGlobals.remove(module);
    context.forEachFunction(PassPipeline::locateInSource);
    IntrinsicExpansion.run(module, context.layout().data(), context.budget());
    ConstructCheck.run(module, context.layout(), honoured, context.workers());
    variadicLists.check(module);
    PointerWidths.check(module, context.layout(), causeOfPointerWidth);
  }

  /** What a pass makes for an instruction takes its position, and so also its line of source. */
  private static void locateInSource(IrFunction function) {
    for (Instruction each : function.instructions()) {
      DebugLocation origin = each.debugLocation();
      if (origin != null) {
        each.setPosition(each.position().withOrigin(origin));
      }
    }
  }

  /**
   * A separate method, so that the graph can be collected before the allocator needs the memory.
   */
  private MachineFunction select(
      IrFunction source, ModuleLayout layout, Legality legality, Backend backend, Trace trace) {
    FunctionLowering.Result graph =
        FunctionLowering.lower(source, layout, legality, backend.lowering(source));
    graph.warnings().forEach(trace::warning);
    FunctionSelector selector =
        new FunctionSelector(legality.selector(), tables.instructions(), classes);
    if (legality.has(TargetProperty.INCREMENTS_POINTERS)) {
      selector.formIncrements();
    }
    if (legality.combines()) {
      selector.shareConstants();
    }
    return new MachineFunction(source, selector.select(graph.blocks()), graph.frame());
  }

  private void allocate(
      MachineFunction function, Legality used, Flags.FunctionFlags flags, Trace trace) {
    trace.afterPass(SELECT, function);
    runAll(beforeAllocation, function, trace);
    flags.beforeAllocation(function);
    Effort effort = used.combines() ? Effort.THOROUGH : Effort.PLAIN;
    Coalescer.run(function, tables.instructions(), classes, effort);
    if (allocatesRegisters) {
      RegisterAllocator.run(
          function, tables.instructions(), classes, allocation.apply(function), effort);
    }
    flags.afterAllocation(function);
    trace.afterPass(ALLOCATE, function);
    runAll(afterAllocation, function, trace);
  }

  /** The instructions for nodes that belong to no function and need no register. */
  public List<MachineInstruction> select(Consumer<GraphBuilder> nodes) {
    GraphBlock block = new GraphBlock("");
    nodes.accept(new Legalizer(legality, block));
    return legality
        .flags()
        .finish(
            new FunctionSelector(legality.selector(), tables.instructions(), classes)
                .select(List.of(block))
                .get(0)
                .instructions());
  }
}
