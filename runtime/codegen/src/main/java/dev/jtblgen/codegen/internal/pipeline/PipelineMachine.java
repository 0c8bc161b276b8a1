package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.CompileListener;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.codegen.internal.admit.ForbiddenCalls;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.internal.transform.Budget;
import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.verify.Verifier;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The target machine of every back end: generated tables, and a {@link Backend} for each module.
 */
public final class PipelineMachine implements TargetMachine {
  private final TargetTables tables;
  private final DataModel dataModel;
  private final MachineOptions options;
  private final Function<ModuleContext, Backend> backends;
  private final Legality legality;
  private final RegisterClasses classes;

  public PipelineMachine(
      TargetTables tables,
      Optional<MachineDescription> machine,
      DataModel dataModel,
      MachineOptions options,
      Function<ModuleContext, Backend> backends) {
    this.tables = tables;
    this.dataModel = dataModel;
    this.options = options;
    this.backends = backends;
    String features = options.features().isEmpty() ? "" : " with " + options.features();
    String processor = tables.subtarget().processor();
    this.legality =
        Legality.of(
            (processor.isEmpty() ? "the target" : "the processor '" + processor + "'") + features,
            tables,
            machine,
            dataModel.doubles());
    this.classes =
        new RegisterClasses(
            tables.registers(),
            tables.instructions(),
            machine.flatMap(MachineDescription::zeroRegister));
  }

  @Override
  public Subtarget subtarget() {
    return tables.subtarget();
  }

  @Override
  public String compile(IrModule module, CompileListener listener) {
    Verifier.verify(module);
    return consume(module.copy(), listener);
  }

  @Override
  public String consume(IrModule module, CompileListener listener) {
    ModuleLayout layout =
        dataModel.layoutOf(module, legality.has(TargetProperty.HAS_OPENCL_BUILTINS));
    Budget budget = new Budget(module, layout.data(), legality.types().widestInteger());
    ModuleContext context = new ModuleContext(module, layout, options, listener, budget);
    Backend backend = backends.apply(context);
    Pipeline pipeline = new Pipeline(tables, legality, classes);
    Set<Construct> honoured = new HashSet<>(backend.honours());
    honoured.addAll(dataModel.knownSpaces(module));

    pipeline.beforeSelection(() -> LinkerDirections.removeLists(context.module()));
    pipeline.beforeSelection(() -> SpecificAddresses.infer(context));
    pipeline.beforeSelection(() -> ForbiddenCalls.report(module, listener::warning));
    pipeline.beforeSelection(new AtomicExpansion(context, legality, backend)::run);
    backend.configure(pipeline);
    return pipeline.run(context, backend, honoured);
  }
}
