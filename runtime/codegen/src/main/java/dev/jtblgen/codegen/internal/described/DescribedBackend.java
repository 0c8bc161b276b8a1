package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.conditions.Conditions;
import dev.jtblgen.codegen.internal.conditions.MemoryComparisons;
import dev.jtblgen.codegen.internal.dwarf.DebugEmitter;
import dev.jtblgen.codegen.internal.firmware.Firmware;
import dev.jtblgen.codegen.internal.loops.LoopPasses;
import dev.jtblgen.codegen.internal.loops.MergedGlobals;
import dev.jtblgen.codegen.internal.pipeline.Compilation;
import dev.jtblgen.codegen.internal.pipeline.StreamingBackend;
import dev.jtblgen.codegen.internal.transform.TailPositions;
import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.codegen.spi.Pipeline;
import dev.jtblgen.codegen.spi.TargetLowering;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.MemorySpace;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.stream.Streamer;
import dev.jtblgen.mc.stream.TextStreamer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Compiles one module. A frame's layout is guessed before a function is lowered, so that selection
 * sees real offsets; a function whose guess was too small is compiled again.
 */
public final class DescribedBackend implements StreamingBackend {
  private final String name;
  private final TargetTables tables;
  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Compilation context;
  private final UniqueSections ownSections;
  private final Symbols symbols;
  private final Firmware firmware;
  private final Conventions conventions;
  private @Nullable TailCalls tailCalls;

  /** Null if the output is to have no debug information. */
  private final @Nullable DebugInfo debugInfo;

  /** Where the module goes; null for text. */
  private final @Nullable Streamer streamer;

  private final Map<IrFunction, Attempts> attempts = new ConcurrentHashMap<>();
  private boolean framesAreWalked;
  private MergedGlobals neighbours = MergedGlobals.NONE;
  private @Nullable Snippets snippets;

  public DescribedBackend(
      String name,
      TargetTables tables,
      MachineDescription machine,
      RegisterRoles roles,
      Compilation context,
      @Nullable Streamer streamer,
      UniqueSections ownSections,
      boolean forcesDwarf) {
    this.ownSections = ownSections;
    this.streamer = streamer;
    this.name = name;
    this.tables = tables;
    this.machine = machine;
    this.roles = roles;
    this.context = context;
    this.firmware = new Firmware(context, tables, machine);
    this.symbols = new Symbols(machine);
    this.conventions = new Conventions(machine, tables.registers(), context.module());
    boolean isDebugged =
        forcesDwarf
            || (DebugEmitter.isWanted(context.module())
                && (streamer == null || streamer instanceof TextStreamer)
                && tables.debugging().orElseThrow().hasDirectives());
    this.debugInfo = isDebugged ? new DebugInfo(context.module()) : null;
  }

  @Override
  public Set<Construct> honours() {
    Set<Construct> honoured = Construct.Kind.KEYWORD.named("section");
    honoured.addAll(Construct.Kind.KEYWORD.named("musttail"));
    honoured.add(Construct.MODULE_ASSEMBLY);
    honoured.addAll(Firmware.honours());
    honoured.addAll(Construct.Kind.LINKAGE.named("extern_weak"));
    for (String convention : conventions.keywords()) {
      honoured.add(new Construct(Construct.Kind.CONVENTION, convention));
    }
    for (int space : machine.addressSpaces()) {
      honoured.add(new Construct(Construct.Kind.ADDRESS_SPACE, Integer.toString(space)));
    }
    honoured.addAll(
        Construct.Kind.ATTRIBUTE.named("naked " + String.join(" ", StackProtector.LEVELS)));
    honoured.addAll(Handlers.honoured(machine));
    for (MemorySpace space : machine.memorySpaces()) {
      honoured.add(new Construct(Construct.Kind.ADDRESS_SPACE, Integer.toString(space.number())));
    }
    return honoured;
  }

  @Override
  public void configure(Pipeline pipeline) {
    snippets = new Snippets(context.pipeline(), tables, machine, roles);
    Abi abi = new Abi(name, machine, conventions.standard(), tables.registers());
    context.pipeline().layOutVariadics(abi.variadicLists());
    pipeline.beforeOptimization(Pass.of("check-abi", it -> abi.check(it.module())));
    pipeline.inline(InliningPolicy.INTO_LOOPS);
    CLibrary.addPasses(context.pipeline(), machine);
    firmware.configure(pipeline);
    context.pipeline().combineNodes();
    pipeline.beforeOptimization(
        Pass.of(
            "check-memory-spaces",
            it -> new MemorySpaces(machine).admit(it.module(), it.layout().data())));
    pipeline.beforeSelection(
        Pass.of("loop-shifts", it -> ShiftLoops.run(it.module(), context.pipeline().legality())));
    pipeline.beforeInlining(
        Pass.of(
            "compare-memory",
            it -> MemoryComparisons.run(it, context.pipeline().legality().types())));
    tailCalls = new TailCalls(context.pipeline(), machine, roles, context.optimizationLevel());
    if (tailCalls.areOptimized()) {
      pipeline.beforeSelection(
          Pass.of("copy-returns", it -> it.forEachFunction(TailPositions::copyReturns)));
    }
    pipeline.beforeOptimization(
        Pass.of("check-handlers", it -> Handlers.check(it.module(), machine)));
    pipeline.beforeInlining(Pass.of("keep-frames", it -> StackProtector.keepCalls(it.module())));
    pipeline.beforeSelection(
        Pass.of(
            "protect-stack",
            it -> {
              StackProtector.run(it, machine.pointer().bits());
              framesAreWalked = FrameKind.keepIfWalked(it.module());
            }));
    pipeline.beforeSelection(
        Pass.of(
            "branch-conditions",
            it ->
                Conditions.run(
                    it, context.pipeline().legality(), machine.flags().predication().isPresent())));
    LoopPasses loops = context.pipeline().loops();
    pipeline.beforeSelection(
        Pass.of("share-bases", it -> neighbours = loops.shareBases(it, !ownSections.variables())));
    if (context.optimizationLevel() > 0) {
      pipeline.beforeAllocation(Pass.of("place-constants", loops::placeConstants));
    }
    pipeline.afterAllocation(
        Pass.of("expand-spills", it -> attemptsAt(it.source()).frame().expandSpills(it)));
    pipeline.allocateWith(it -> attemptsAt(it.source()).frame().allocationOptions(it));
    pipeline.allowThreads();
  }

  @Override
  public TargetLowering lowering(IrFunction function) {
    Attempts own = attemptsAt(function);
    own.start(
        new Frame(
            function,
            FrameKind.of(function, machine, framesAreWalked, firmware.registersNamedIn(function)),
            own.plan(),
            machine,
            roles.under(conventions.of(function)),
            requireNonNull(snippets)));
    return new DescribedLowering(
        machine, roles, symbols, conventions, requireNonNull(tailCalls), firmware, own);
  }

  private Attempts attemptsAt(IrFunction function) {
    return requireNonNull(attempts.get(function));
  }

  @Override
  public boolean finish(MachineFunction function) {
    CalleePops.undo(function, machine, roles, requireNonNull(snippets));
    Attempts own = attemptsAt(function.source());
    Optional<FramePlan> better =
        own.frame().finish(function, debugInfo != null, context.optimizationLevel() > 0);
    own.assume(better.orElse(FramePlan.SMALLEST));
    return better.isEmpty();
  }

  @Override
  public Writer open(List<IrFunction> functions) {
    for (IrFunction function : functions) {
      String labelPrefix = machine.labelPrefix() + attempts.size() + "_";
      attempts.put(function, new Attempts(labelPrefix, new FloatConstants(context.module())));
    }
    Streamer out = streamer != null ? streamer : new TextStreamer(machine, tables);
    ModuleWriter writer =
        new ModuleWriter(context, tables, machine, firmware, ownSections, debugInfo, out);
    CodeLayout layout = new CodeLayout(context, machine, roles, requireNonNull(snippets));
    return new Writer() {
      @Override
      public Runnable prepare(MachineFunction function) {
        Attempts own = requireNonNull(attempts.remove(function.source()));
        List<Line> lines = layout.linesOf(function, own.labelPrefix());
        return () -> writer.write(function, lines, own);
      }

      @Override
      public String close() {
        writer.finish(neighbours);
        return streamer == null ? ((TextStreamer) out).text() : "";
      }
    };
  }
}
