package dev.jtblgen.amdil.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.codegen.internal.pipeline.DataModel;
import dev.jtblgen.codegen.internal.pipeline.ModuleDirectedMachine;
import dev.jtblgen.codegen.internal.pipeline.PipelineMachine;
import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.codegen.spi.Doubles;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.TargetDescription;
import dev.jtblgen.mc.registry.TargetProvider;
import dev.jtblgen.mc.subtarget.FeatureTable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Registers {@code amdil}. */
@TargetDescription("AMDIL/AMDIL.td")
public final class AmdilTarget implements TargetProvider, CodeGenTarget {
  private static final String DEFAULT_DEVICE = "cypress";
  private static final String GROUP_SIZE_FLAG = "\\+?mwgs\\b.*";
  private static final String AXES = "xyz";

  /** Called by the service loader. */
  public AmdilTarget() {}

  @Override
  public List<AmdilTarget> targets() {
    return List.of(this);
  }

  @Override
  public String name() {
    return "amdil";
  }

  @Override
  public String description() {
    return "AMD IL; the default processor is " + DEFAULT_DEVICE;
  }

  @Override
  public FeatureTable features() {
    return AMDILSubtarget.TABLE;
  }

  @Override
  public TargetMachine createMachine(MachineOptions options) {
    return ModuleDirectedMachine.of(this, options, AmdilTarget::advisedMachineFor);
  }

  private static TargetMachine advisedMachineFor(MachineOptions options) {
    String device = options.processor().isEmpty() ? DEFAULT_DEVICE : options.processor();
    return new DeviceAdvice(options.withProcessor(device), AmdilTarget::machineFor);
  }

  private static TargetMachine machineFor(MachineOptions options) {
    String features =
        Stream.of(options.features().split(",", -1))
            .map(flag -> flag.strip().matches(GROUP_SIZE_FLAG) ? groupSizes(flag.strip()) : flag)
            .collect(joining(","));
    AMDILSubtarget subtarget = new AMDILSubtarget(options.processor(), features);
    AMDILTables tables = new AMDILTables(subtarget, new OperandPrinter());
    // Only whole addresses force a width on pointers. Others keep that of the module.
    int pointerBits = subtarget.hasWideAddresses() ? Long.SIZE : Integer.SIZE;
    return new PipelineMachine(
        tables,
        Optional.empty(),
        new DataModel(
            pointerBits,
            true,
            subtarget.dataLayout(),
            AddressSpaces.AMD_OPENCL,
            Doubles.AS_DESCRIBED),
        options,
        context -> new AmdilBackend(tables, context));
  }

  /** Translates AMD's {@code +mwgs-2-16-8} to {@code +group_x=16,+group_y=8}. */
  private static String groupSizes(String flag) {
    String[] parts = flag.split("-", -1);
    if (!flag.matches("\\+?mwgs-[1-3](-\\d{1,9})+")
        || parts.length != 2 + Integer.parseInt(parts[1])) {
      throw new InvalidTargetException(
          "'" + flag + "' needs a count from 1 to 3 and that many sizes, as in +mwgs-2-16-8");
    }
    return IntStream.range(2, parts.length)
        .mapToObj(at -> "+group_" + AXES.charAt(at - 2) + "=" + parts[at])
        .collect(joining(","));
  }
}
