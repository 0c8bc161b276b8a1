package example.stack;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.codegen.spi.DataModel;
import dev.jtblgen.mc.TargetDescription;
import dev.jtblgen.mc.registry.DrivenDescription;
import dev.jtblgen.mc.registry.NamedHooks;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetFactory;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.subtarget.FeatureTable;
import java.util.List;

/** Joins the tables of Stack.td, or of a file that extends it, to the back end. */
@TargetDescription("Stack.td")
public final class StackTargets implements TargetFactory {
  private static final DataModel MODEL = DataModel.flat(32, "e-p:32:32-i64:64");

  /** Called by the generated provider. */
  public StackTargets() {}

  @Override
  public List<String> architectures() {
    return List.of("stack");
  }

  @Override
  public Target create(String name, String architecture, DrivenDescription description) {
    return new StackTarget(name, architecture, description);
  }

  private record StackTarget(
      @Override String name, @Override String architecture, DrivenDescription source)
      implements CodeGenTarget {
    @Override
    public String description() {
      return "A stack machine with 32-bit words";
    }

    @Override
    public FeatureTable features() {
      return source.features();
    }

    @Override
    public TargetMachine createMachine(MachineOptions options) {
      TargetTables tables =
          source.tables(options.processor(), options.features(), new NamedHooks() {});
      return TargetMachine.of(tables, MODEL, options, context -> new StackBackend(tables, context));
    }
  }
}
