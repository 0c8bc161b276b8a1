package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.codegen.internal.layout.AddressSpaces;
import dev.jtblgen.codegen.internal.pipeline.DataModel;
import dev.jtblgen.codegen.internal.pipeline.PipelineMachine;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.TargetDescription;
import dev.jtblgen.mc.registry.TargetProvider;
import dev.jtblgen.mc.subtarget.FeatureTable;
import java.util.List;

/** Registers {@code amdil}. */
@TargetDescription("AMDIL/AMDIL.td")
public final class AmdilTarget implements TargetProvider, CodeGenTarget {
  private static final String DEFAULT_DEVICE = "cypress";
  private static final String LAYOUT =
      "e-p:32:32:32-i64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128"
          + "-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024-n8:16:32:64";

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
    return "AMD IL, 32-bit; the default processor is " + DEFAULT_DEVICE;
  }

  @Override
  public FeatureTable features() {
    return AMDILSubtarget.TABLE;
  }

  @Override
  public TargetMachine createMachine(MachineOptions options) {
    AMDILSubtarget subtarget =
        new AMDILSubtarget(
            options.processor().isEmpty() ? DEFAULT_DEVICE : options.processor(),
            options.features());
    if (subtarget.is64bit() || subtarget.is32on64bit()) {
      throw new InvalidTargetException("amdil does not support 64-bit pointers");
    }
    AMDILTables tables = new AMDILTables(subtarget, new OperandPrinter());
    return new PipelineMachine(
        tables,
        new DataModel(Integer.SIZE, LAYOUT, AddressSpaces.AMD_OPENCL, false),
        options,
        context -> new AmdilBackend(tables, context));
  }
}
