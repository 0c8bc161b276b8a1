package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.internal.lower.TargetLowering;
import dev.jtblgen.codegen.internal.machine.MachineFunction;
import dev.jtblgen.codegen.internal.pipeline.Backend;
import dev.jtblgen.codegen.internal.pipeline.ModuleContext;
import dev.jtblgen.codegen.internal.pipeline.Pipeline;
import dev.jtblgen.ir.CallingConvention;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Metadata;
import java.util.List;

/** Compiles one module to PTX. */
final class PtxBackend implements Backend {
  private final PTXTables tables;
  private final ModuleContext context;
  private final DriverInterface driver;
  private final Signatures signatures;
  private final RegisterDeclarations declarations = new RegisterDeclarations();

  PtxBackend(PTXTables tables, ModuleContext context) {
    this.tables = tables;
    this.context = context;
    this.driver = DriverInterface.of(context.module().triple());
    this.signatures = new Signatures(tables, context.layout());
  }

  @Override
  public void configure(Pipeline pipeline) {
    // Calls through .param came with sm_20, and so did generic addresses.
    if (!tables.subtarget().ptxTarget().isAtLeast(PTXSubtarget.PTXTarget.PTX_COMPUTE_2_0)) {
      pipeline.inlineEverything();
      pipeline.alwaysOptimize();
    }
    pipeline.keepVirtualRegisters();
    pipeline.beforeOptimization(this::markAnnotatedKernels);
    pipeline.beforeSelection(() -> Symbols.makeValid(context.module()));
    pipeline.afterAllocation(declarations::extract);
  }

  /** Before version 20, clang named the kernels in metadata. */
  private void markAnnotatedKernels() {
    for (Metadata.Node node :
        context.module().namedMetadata().getOrDefault("nvvm.annotations", List.of())) {
      for (int key = 1; key + 1 < node.elements().size(); key += 2) {
        if (node.constant(0) instanceof IrFunction function
            && "kernel".equals(node.text(key))
            && node.constant(key + 1) instanceof Constant.Int value
            && value.isOne()) {
          function.setAttributes(
              function.attributes().withConvention(CallingConvention.PTX_KERNEL));
        }
      }
    }
  }

  @Override
  public TargetLowering lowering(IrFunction function) {
    return new PtxLowering(signatures, driver);
  }

  @Override
  public String print(List<MachineFunction> functions) {
    return new ModulePrinter(tables, context, signatures, declarations).print(functions);
  }
}
