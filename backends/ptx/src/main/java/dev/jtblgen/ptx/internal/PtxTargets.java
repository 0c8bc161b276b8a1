package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.codegen.spi.DataModel;
import dev.jtblgen.codegen.spi.Doubles;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.registry.DrivenDescription;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetFactory;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.subtarget.FeatureTable;
import dev.jtblgen.mc.subtarget.Subtarget;
import dev.jtblgen.ptx.PtxProcessor;
import java.util.List;

/**
 * The entry point of the PTX back end. The description's {@code BackEnd} record names this class.
 */
public final class PtxTargets implements TargetFactory {
  private static final String OLD_LAYOUT = "i64:32:32-f64:32:32-v128:32:128-v64:32:64-n32:64";
  private static final String NVIDIA_LAYOUT =
      "p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64";

  /** Called by the generated provider. */
  public PtxTargets() {}

  @Override
  public List<String> architectures() {
    return List.of("nvptx64", "nvptx", "ptx64", "ptx32");
  }

  @Override
  public Target create(String name, String architecture, DrivenDescription description) {
    int pointerBits = architecture.endsWith("64") ? Long.SIZE : Integer.SIZE;
    return architecture.startsWith("nv")
        ? new PtxTarget(name, architecture, description, pointerBits, "sm_75", NVIDIA_LAYOUT)
        : new PtxTarget(name, architecture, description, pointerBits, "generic", OLD_LAYOUT);
  }

  /** One architecture, with its width of pointers and its defaults. */
  record PtxTarget(
      @Override String name,
      @Override String architecture,
      DrivenDescription source,
      int pointerBits,
      String defaultProcessor,
      String layout)
      implements CodeGenTarget {
    @Override
    public String description() {
      return "NVIDIA PTX, %d-bit; the default processor is %s"
          .formatted(
              pointerBits, choosesOldest() ? "the oldest that the module needs" : defaultProcessor);
    }

    boolean choosesOldest() {
      return defaultProcessor.equals("generic");
    }

    @Override
    public FeatureTable features() {
      return source.features();
    }

    @Override
    public TargetMachine createMachine(MachineOptions options) {
      return new ProcessorAdvice(
          this,
          ProcessorChoice.isOpen(options)
              ? new ProcessorChoice(this, options)
              : machineFor(options));
    }

    TargetMachine machineFor(MachineOptions options) {
      boolean is64Bit = pointerBits == Long.SIZE;
      TargetTables tables =
          source.tables(
              options.processor().isEmpty() ? defaultProcessor : options.processor(),
              (is64Bit ? "+64bit," : "") + options.features(),
              new OperandPrinter());
      Subtarget subtarget = tables.subtarget();
      PtxProcessor processor = PtxProcessor.of(subtarget);
      if (processor.is64Bit() != is64Bit) {
        throw new InvalidTargetException(
            "the addresses of "
                + architecture
                + " have "
                + pointerBits
                + " bits; choose another -march");
      }
      new Version(source, subtarget).check();
      Doubles lacking =
          subtarget.booleanAttribute("DemotesDoubles") ? Doubles.DEMOTED : Doubles.ONLY_MOVED;
      String pointers = "e-p:" + pointerBits + ":" + pointerBits + "-";
      return TargetMachine.of(
          tables,
          new DataModel(
              pointerBits,
              false,
              pointers + layout,
              AddressSpaces.CUDA,
              processor.supportsDouble() ? Doubles.AS_DESCRIBED : lacking),
          options,
          context -> new PtxBackend(source, tables, context));
    }
  }
}
