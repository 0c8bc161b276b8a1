package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.codegen.internal.pipeline.DataModel;
import dev.jtblgen.codegen.internal.pipeline.PipelineMachine;
import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.codegen.spi.Doubles;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.TargetDescription;
import dev.jtblgen.mc.registry.TargetProvider;
import dev.jtblgen.mc.subtarget.FeatureTable;
import java.util.List;
import java.util.Optional;

/** Registers the four names of PTX. */
@TargetDescription("PTX/PTX.td")
public final class PtxTargets implements TargetProvider {
  private static final String OLD_LAYOUT = "i64:32:32-f64:32:32-v128:32:128-v64:32:64-n32:64";
  private static final String NVIDIA_LAYOUT = "i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64";

  /** Called by the service loader. */
  public PtxTargets() {}

  @Override
  public List<PtxTarget> targets() {
    return List.of(
        new PtxTarget("ptx32", 32, "generic", OLD_LAYOUT),
        new PtxTarget("ptx64", 64, "generic", OLD_LAYOUT),
        new PtxTarget("nvptx", 32, "sm_75", NVIDIA_LAYOUT),
        new PtxTarget("nvptx64", 64, "sm_75", NVIDIA_LAYOUT));
  }

  /** One name, with its width of pointers and its defaults. */
  public record PtxTarget(
      @Override String name, int pointerBits, String defaultProcessor, String layout)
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
      return PTXSubtarget.TABLE;
    }

    @Override
    public TargetMachine createMachine(MachineOptions options) {
      return ProcessorChoice.isOpen(options)
          ? new ProcessorChoice(this, options)
          : machineFor(options);
    }

    TargetMachine machineFor(MachineOptions options) {
      boolean is64Bit = pointerBits == Long.SIZE;
      PTXSubtarget subtarget =
          new PTXSubtarget(
              options.processor().isEmpty() ? defaultProcessor : options.processor(),
              (is64Bit ? "+64bit," : "") + options.features());
      if (subtarget.is64Bit() != is64Bit) {
        throw new InvalidTargetException(
            "the addresses of " + name + " have " + pointerBits + " bits; choose another -march");
      }
      Version.check(subtarget);
      PTXTables tables = new PTXTables(subtarget, new OperandPrinter());
      Doubles lacking = subtarget.demotesDoubles() ? Doubles.DEMOTED : Doubles.ONLY_MOVED;
      String pointers = "e-p:" + pointerBits + ":" + pointerBits + "-";
      return new PipelineMachine(
          tables,
          Optional.empty(),
          new DataModel(
              pointerBits,
              false,
              pointers + layout,
              AddressSpaces.CUDA,
              subtarget.supportsDouble() ? Doubles.AS_DESCRIBED : lacking),
          options,
          context -> new PtxBackend(tables, context));
    }
  }
}
