package dev.jtblgen.ptx.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.Backend;
import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.codegen.spi.Pipeline;
import dev.jtblgen.codegen.spi.TargetLowering;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.registry.DrivenDescription;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.ptx.PtxProcessor;
import dev.jtblgen.ptx.internal.nvvm.Annotations;
import dev.jtblgen.ptx.internal.nvvm.BuiltinVariables;
import dev.jtblgen.ptx.internal.nvvm.NvvmPasses;
import dev.jtblgen.ptx.internal.opencl.OpenClPasses;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Compiles one module to PTX. */
final class PtxBackend implements Backend {
  private final Version version;
  private final boolean hasParameterAddresses;
  private final TargetTables tables;
  private final ModuleContext context;
  private final int processor;
  private final Driver driver;
  private final Signatures signatures;
  private final NvvmPasses nvvm;
  private final MemoryModel memoryModel;
  private final Map<IrFunction, FunctionBody> bodies = new ConcurrentHashMap<>();

  PtxBackend(DrivenDescription description, TargetTables tables, ModuleContext context) {
    this.version = new Version(description, tables.subtarget());
    // cvta.param needs sm_70 and PTX 7.7.
    this.hasParameterAddresses = version.isFor(70) && version.canReach(77);
    this.tables = tables;
    this.context = context;
    Annotations.upgrade(context.module());
    BuiltinVariables.define(context.module());
    this.driver = Driver.of(context);
    this.memoryModel = new MemoryModel(tables.subtarget(), context.module());
    this.signatures = new Signatures(tables, context.layout());
    this.processor = PtxProcessor.of(tables.subtarget()).architectureNumber();
    this.nvvm = new NvvmPasses(context, processor, driver == Driver.NVCL);
  }

  @Override
  public Set<Construct> honours() {
    Set<Construct> honoured =
        Construct.Kind.ANNOTATION.named(
            """
            kernel managed grid_constant align texture surface sampler rdoimage wroimage rdwrimage
            cluster_dim_x cluster_dim_y cluster_dim_z
            """);
    honoured.addAll(
        Construct.Kind.ATTRIBUTE.named(
            "alignstack nvvm.blocksareclusters nvvm.cluster_dim nvvm.grid_constant"));
    // PTX has no rounding modes, exception flags, guard pages or stack pointer to look after.
    honoured.addAll(Construct.Kind.ATTRIBUTE.named("strictfp probe-stack"));
    honoured.addAll(Construct.Kind.ASSEMBLY_OPTION.named("alignstack"));
    honoured.addAll(Construct.Kind.CONVENTION.named("ptx_kernel"));
    honoured.addAll(Construct.Kind.KEYWORD.named("asm"));
    honoured.addAll(Construct.Kind.METADATA.named("callalign"));
    honoured.add(Construct.MODULE_ASSEMBLY);
    honoured.add(Construct.FUNCTION_ALIAS);
    return honoured;
  }

  @Override
  public boolean hasExactAtomic(Instruction update, AddressSpace space) {
    return memoryModel.isExact(update, space);
  }

  @Override
  public void configure(Pipeline pipeline) {
    if (signatures.passesInRegisters()) {
      pipeline.inline(InliningPolicy.EVERYTHING);
      pipeline.alwaysOptimize();
    }
    pipeline.keepVirtualRegisters();
    pipeline.allowThreads();
    addInitialization(pipeline);
    pipeline.beforeOptimization(
        Pass.of("relax-cuda-atomics", it -> memoryModel.relaxCudaFunctions(it.module())));
    pipeline.beforeOptimization(
        Pass.of("move-generic-variables", PtxBackend::moveGenericVariables));
    if (context.layout().hasOpenClBuiltins()) {
      OpenClPasses.addTo(pipeline, context.module(), tables.subtarget(), nvvm.images());
    }
    if (context.optimizationLevel() > 0) {
      pipeline.beforeInlining(Pass.of("copy-written-arguments", ByvalCopies::copy));
      pipeline.beforeSelection(Pass.of("fold-space-queries", NvvmPasses::foldSpaceQueries));
      pipeline.beforeSelection(Pass.of("merge-accesses", ModuleContext::mergeAccesses));
    }
    nvvm.addTo(
        pipeline,
        argument -> Symbols.parameter(argument.function(), argument.index()),
        opcode -> tables.instructions().field(opcode, "IsHandleName") != 0);
    pipeline.beforeSelection(Pass.of("rename-symbols", it -> Symbols.makeValid(it.module())));
  }

  /**
   * Adds the passes for constructors and for initialized shared memory. Few modules need them, so
   * the other modules do not load their classes.
   */
  private void addInitialization(Pipeline pipeline) {
    IrModule module = context.module();
    if (module.global("llvm.global_ctors") != null || module.global("llvm.global_dtors") != null) {
      boolean hasInitKernels = tables.subtarget().booleanAttribute("HasInitKernels");
      pipeline.beforeOptimization(
          Pass.of("add-init-kernels", it -> InitKernels.lower(it, hasInitKernels)));
    }
    for (GlobalVariable variable : module.variables()) {
      if (VariablePrinter.isInitializedShared(variable, context.layout())) {
        pipeline.beforeOptimization(new SharedInitializers());
        return;
      }
    }
  }

  /**
   * Prints the function's body, and then drops its instructions, which would fill the heap in a
   * large module.
   */
  @Override
  public boolean finish(MachineFunction function) {
    bodies.put(function.source(), FunctionBody.of(function, tables));
    function.blocks().forEach(block -> block.instructions().clear());
    return true;
  }

  /**
   * PTX has no variables in the generic space. Such a variable moves to global memory, and its uses
   * convert the address.
   */
  private static void moveGenericVariables(ModuleContext context) {
    context.moveVariables(
        AddressSpace.GENERIC, AddressSpace.GLOBAL, it -> !it.name().startsWith("llvm."));
  }

  @Override
  public TargetLowering lowering(IrFunction function) {
    return new PtxLowering(signatures, driver, memoryModel, processor, hasParameterAddresses);
  }

  @Override
  public String print(List<MachineFunction> functions) {
    Map<IrFunction, FunctionBody> inOrder = new LinkedHashMap<>();
    for (MachineFunction function : functions) {
      inOrder.put(function.source(), requireNonNull(bodies.get(function.source())));
    }
    Limits.checkMemories(context, inOrder);
    return new ModulePrinter(
            tables.subtarget(), version, context, signatures, driver, nvvm.images())
        .print(inOrder);
  }
}
