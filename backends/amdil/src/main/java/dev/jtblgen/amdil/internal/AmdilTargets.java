package dev.jtblgen.amdil.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.ModuleDirectedMachine;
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
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The entry point of the AMDIL back end. The description's {@code BackEnd} record names this class.
 */
public final class AmdilTargets implements TargetFactory {
  private static final String DEFAULT_DEVICE = "cypress";
  private static final String GROUP_SIZE_FLAG = "\\+?mwgs\\b.*";
  private static final String AXES = "xyz";

  /** Called by the generated provider. */
  public AmdilTargets() {}

  @Override
  public List<String> architectures() {
    return List.of("amdil");
  }

  @Override
  public Target create(String name, String architecture, DrivenDescription description) {
    return new AmdilTarget(name, architecture, description);
  }

  private record AmdilTarget(
      @Override String name, @Override String architecture, DrivenDescription source)
      implements CodeGenTarget {
    @Override
    public String description() {
      return "AMD IL; the default processor is " + DEFAULT_DEVICE;
    }

    @Override
    public FeatureTable features() {
      return source.features();
    }

    @Override
    public TargetMachine createMachine(MachineOptions options) {
      return ModuleDirectedMachine.of(this, options, this::advisedMachineFor);
    }

    private TargetMachine advisedMachineFor(MachineOptions options) {
      String device = options.processor().isEmpty() ? DEFAULT_DEVICE : options.processor();
      return new DeviceAdvice(
          source, options.withProcessor(device), each -> machineFor(source, each));
    }
  }

  private static TargetMachine machineFor(DrivenDescription description, MachineOptions options) {
    String features =
        Stream.of(options.features().split(",", -1))
            .map(flag -> flag.strip().matches(GROUP_SIZE_FLAG) ? groupSizes(flag.strip()) : flag)
            .collect(joining(","));
    TargetTables tables =
        description.tables(options.processor(), features, new OperandPrinter(description));
    Subtarget subtarget = tables.subtarget();
    // Only 64-bit addressing forces a width on pointers. Otherwise pointers keep the width that the
    // module gives them.
    int pointerBits = subtarget.booleanAttribute("HasWideAddresses") ? Long.SIZE : Integer.SIZE;
    return TargetMachine.of(
        tables,
        new DataModel(
            pointerBits,
            true,
            AmdilDevice.of(subtarget).dataLayout(),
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
