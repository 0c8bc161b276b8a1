package dev.jtblgen.codegen;

import dev.jtblgen.codegen.internal.described.DescribedBackend;
import dev.jtblgen.codegen.internal.described.RegisterRoles;
import dev.jtblgen.codegen.internal.described.UniqueSections;
import dev.jtblgen.codegen.internal.pipeline.ModuleCompiler;
import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.codegen.spi.DataModel;
import dev.jtblgen.codegen.spi.Doubles;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.stream.Streamer;
import dev.jtblgen.mc.subtarget.FeatureTable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The code generator of a target that has no hand-written code. */
final class DescribedMachine implements CodeGenTarget {
  private final DescribedTarget target;

  DescribedMachine(DescribedTarget target) {
    this.target = target;
  }

  @Override
  public String name() {
    return target.name();
  }

  @Override
  public String description() {
    return target.description();
  }

  @Override
  public FeatureTable features() {
    return target.features();
  }

  @Override
  public TargetMachine createMachine(MachineOptions options) {
    return ModuleDirectedMachine.of(this, options, chosen -> machineFor(chosen, null));
  }

  @Override
  public void emit(IrModule module, MachineOptions options, Streamer out) {
    ModuleDirectedMachine.of(this, options, chosen -> machineFor(chosen, out)).compile(module);
  }

  private TargetMachine machineFor(MachineOptions options, @Nullable Streamer out) {
    TargetTables tables = target.tables(options.processor(), options.features());
    MachineDescription machine =
        target
            .machine(options.processor(), options.features())
            .orElseThrow(
                () ->
                    new InvalidTargetException(
                        "the target '"
                            + name()
                            + "' has no code generator: its description has no Machine"));
    RegisterRoles roles = new RegisterRoles(tables.registers(), machine);
    UniqueSections own = new UniqueSections(options.functionSections(), options.dataSections());
    ModuleCompiler compiler =
        new ModuleCompiler(
            tables,
            Optional.of(machine),
            new DataModel(
                machine.pointer().bits(),
                true,
                machine.dataLayout(),
                AddressSpaces.FLAT,
                Doubles.AS_DESCRIBED),
            options.features(),
            context ->
                new DescribedBackend(
                    name(), tables, machine, roles, context, out, own, options.forcesDwarf()));
    return new PipelineMachine(compiler, options);
  }
}
