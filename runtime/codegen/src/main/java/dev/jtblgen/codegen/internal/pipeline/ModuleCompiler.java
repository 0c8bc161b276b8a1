package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.internal.admit.ForbiddenCalls;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.internal.transform.Budget;
import dev.jtblgen.codegen.spi.Backend;
import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.codegen.spi.DataModel;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Workers;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Compiles modules for one subtarget, with a new {@link Backend} for each. Immutable. */
public final class ModuleCompiler {
  private final TargetTables tables;
  private final Layouts layouts;
  private final Function<? super Compilation, Backend> backends;
  private final Legality legality;
  private final RegisterClasses classes;
  private final ValueType pointer;
  private final boolean isMachine;

  public ModuleCompiler(
      TargetTables tables,
      Optional<MachineDescription> machine,
      DataModel dataModel,
      String askedFeatures,
      Function<? super Compilation, Backend> backends) {
    this.tables = tables;
    this.layouts =
        new Layouts(dataModel, machine.map(MachineDescription::memorySpaces).orElse(List.of()));
    this.backends = backends;
    this.isMachine = machine.isPresent();
    this.pointer = ValueType.integer(dataModel.pointerBits());
    String features = askedFeatures.isEmpty() ? "" : " with " + askedFeatures;
    String processor = tables.subtarget().processor();
    this.legality =
        Legality.of(
                (processor.isEmpty() ? "the target" : "the processor '" + processor + "'")
                    + features,
                tables,
                machine,
                dataModel.doubles())
            .withByteOrderOf(DataLayout.parse(dataModel.layout()));
    this.classes =
        new RegisterClasses(
            tables.registers(),
            tables.instructions(),
            machine.flatMap(MachineDescription::zeroRegister));
  }

  public Subtarget subtarget() {
    return tables.subtarget();
  }

  /** Compiles a well-formed module, and leaves it in no useful state. */
  public String compile(IrModule module, Request request) {
    ModuleLayout layout =
        layouts.layoutOf(module, legality.has(TargetProperty.HAS_OPENCL_BUILTINS));
    Budget budget =
        new Budget(
            module,
            layout.data(),
            legality.types().widestInteger(),
            new Workers(request.threads()));
    PassPipeline pipeline = new PassPipeline(tables, legality, classes, pointer);
    Compilation context = new Compilation(module, layout, request, budget, pipeline);
    Backend backend = backends.apply(context);

    Set<Construct> honoured = new HashSet<>(backend.honours());
    honoured.addAll(layouts.knownSpaces(module));

    pipeline.beforeSelection(
        Pass.of("remove-linker-lists", it -> LinkerGlobals.removeLists(it.module())));
    pipeline.beforeSelection(
        Pass.of(
            "infer-address-spaces", it -> SpecificAddresses.infer(it, pipeline.reservesNull())));
    pipeline.beforeSelection(
        Pass.of(
            "report-forbidden-calls",
            it -> ForbiddenCalls.report(it.module(), request.trace()::warning)));
    pipeline.beforeSelection(new AtomicExpansion(context.layout(), legality, backend));
    MemoryIdioms idioms = new MemoryIdioms(legality, pointer);
    boolean tunesMemory = isMachine && context.optimizationLevel() > 0;
    if (tunesMemory) {
      pipeline.beforeSelection(Pass.of("replace-counts", idioms::replaceCounts));
      pipeline.beforeSelection(Pass.of("gather-bytes", idioms::gatherBytes));
    }
    if (isMachine || legality.has(TargetProperty.INCREMENTS_POINTERS)) {
      pipeline.beforeSelection(Pass.of("reduce-loops", pipeline.loops()::reduceLoops));
    }
    backend.configure(pipeline);
    if (tunesMemory) {
      // This follows the back end's passes, so that the back end can first turn copies into library
      // calls.
      pipeline.beforeInlining(Pass.of("share-copies", idioms::shareCopies));
    }
    return pipeline.run(context, backend, honoured);
  }
}
