package dev.jtblgen.amdil.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.amdil.AmdilDevice;
import dev.jtblgen.amdil.Capability;
import dev.jtblgen.amdil.Support;
import dev.jtblgen.amdil.internal.image.ImageLowering;
import dev.jtblgen.amdil.internal.image.KernelImages;
import dev.jtblgen.codegen.spi.AllocationOptions;
import dev.jtblgen.codegen.spi.Backend;
import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.codegen.spi.Pipeline;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.codegen.spi.TargetLowering;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.analysis.CallGraph;
import dev.jtblgen.ir.analysis.FloatOperations;
import dev.jtblgen.ir.opencl.ImageUsers;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compiles one module to IL. Each kernel has its own copy of the functions that it calls. */
final class AmdilBackend implements Backend {
  private static final int FIRST_FUNCTION_ID = 1024;

  /** The operations whose instructions flush subnormal floats in any mode. */
  private static final Set<String> FLUSHING = Set.of("fadd", "fcmp", "fmul", "fmuladd", "fsub");

  private final TargetTables tables;
  private final Subtarget subtarget;
  private final AmdilDevice device;
  private final ModuleContext context;
  private final Macros macros;
  private final List<IrFunction> roots = new ArrayList<>();
  private final List<Kernel> kernels = new ArrayList<>();
  private final Map<IrFunction, Kernel> owners = new HashMap<>();
  private final Map<IrFunction, Integer> ids = new HashMap<>();
  private final Map<IrFunction, KernelImages> images = new HashMap<>();
  private final ConstantData constants;
  private final Calls calls;

  AmdilBackend(TargetTables tables, ModuleContext context) {
    this.tables = tables;
    this.subtarget = tables.subtarget();
    this.device = AmdilDevice.of(subtarget);
    this.context = context;
    this.macros = new Macros(context);
    this.constants = new ConstantData(context.layout());
    this.calls = new Calls(tables, context.layout(), ids, macros);
  }

  @Override
  public Set<Construct> honours() {
    return Construct.Kind.CONVENTION.named("ptx_kernel");
  }

  @Override
  public void configure(Pipeline pipeline) {
    findKernels();
    pipeline.reserveNull();
    pipeline.beforeOptimization(
        Pass.of("inline-image-users", it -> ImageUsers.forceInlining(it.module())));
    // Inlining is planned after the built-in functions get their bodies, which may be most of the
    // module's size.
    pipeline.beforeInlining(
        Pass.of("plan-inlining", it -> pipeline.inline(Inlining.prepare(it, subtarget, roots))));
    pipeline.beforeOptimization(Pass.of("move-constant-tables", ConstantTables::move));
    String widening =
        "the processor '%s' with +64BitPtr gives them 64 (use spir64 IR, or +64on32BitPtr)";
    if (subtarget.booleanAttribute("HasWideAddresses")) {
      pipeline.explainPointerWidth(widening.formatted(subtarget.processor()));
    }
    pipeline.flushWith(operation -> FLUSHING.contains(FloatOperations.nameOf(operation)));
    pipeline.beforeSelection(
        Pass.of("lower-images", it -> roots.forEach(root -> lowerImages(it, root))));
    if (device.support(Capability.MACRO_DB) != Support.UNSUPPORTED) {
      pipeline.beforeInlining(Pass.of("keep-macro-routines", it -> macros.keepRoutines()));
      pipeline.beforeSelection(
          Pass.of("outline-macros", it -> macros.outlineOperations(subtarget)));
    }
    pipeline.beforeSelection(Pass.of("retarget-constant-tables", ConstantTables::retargetAccesses));
    pipeline.beforeSelection(Pass.of("pack-accesses", PackedAccesses::run));
    pipeline.beforeSelection(Pass.of("lay-out-kernels", this::layOutKernels));
    SharedRegisters registers = new SharedRegisters(tables, ids, calls);
    pipeline.beforeAllocation(Pass.of("add-clobbers", registers::addClobbers));
    pipeline.allocateWith(
        function ->
            AllocationOptions.NONE.spillingWith(
                registers.spillCode(function, owners.get(function.source()))));
    pipeline.afterAllocation(Pass.of("note-written-registers", registers::recordWrittenRegisters));
    pipeline.afterAllocation(Pass.of("note-frame", this::noteFrame));
  }

  /**
   * Finds the kernels. Nothing can link to an IL program, so every other definition becomes
   * internal, and is deleted if no kernel needs it.
   */
  private void findKernels() {
    for (Global global : context.module().globals()) {
      if (global instanceof IrFunction function
          && !function.isDeclaration()
          && function.convention().isKernel()) {
        function.setLinkage(Linkage.EXTERNAL);
        roots.add(function);
      } else if (!global.isDeclaration()) {
        global.setLinkage(Linkage.INTERNAL);
      }
    }
    if (roots.isEmpty()) {
      Position first =
          context.module().globals().stream()
              .findFirst()
              .map(Global::position)
              .orElse(Position.NONE);
      throw new IrException(first, "the module has no kernel, and an IL program needs one");
    }
  }

  private void lowerImages(ModuleContext context, IrFunction root) {
    KernelImages taken = new KernelImages(root);
    if (!taken.isEmpty() && device.support(Capability.IMAGES) == Support.UNSUPPORTED) {
      throw RefusalException.limit(
          root.position(),
          "the kernel takes an image or a sampler, and the processor '%s' has no images"
              .formatted(subtarget.processor()));
    }
    images.put(root, taken);
    ImageLowering.run(
        context, taken, new KernelArguments(taken, root, tables, context.layout())::offsetOf);
  }

  /**
   * Lays out each kernel's memories, and moves callees before their callers in the module. A caller
   * is compiled later because it must avoid its callees' frames and registers.
   */
  private void layOutKernels(ModuleContext context) {
    // Optimizing may have made an indirect call direct.
    Inlining.refuseRecursion(CallGraph.calleesFirst(roots), subtarget);
    CalleeCloning.run(context, roots, macros.functions());
    constants.layOut(context.module());
    roots.forEach(root -> ids.put(root, FIRST_FUNCTION_ID + ids.size()));
    for (IrFunction root : roots) {
      List<IrFunction> functions = CallGraph.calleesFirst(List.of(root));
      functions.removeAll(macros.functions());
      Kernel kernel =
          new Kernel(functions, requireNonNull(images.get(root)), tables, context, constants);
      kernels.add(kernel);
      for (IrFunction function : functions) {
        owners.put(function, kernel);
        ids.putIfAbsent(function, FIRST_FUNCTION_ID + ids.size());
        context.module().remove(function);
        context.module().add(function);
      }
    }
  }

  private void noteFrame(MachineFunction function) {
    Kernel kernel = owners.get(function.source());
    if (kernel != null) {
      kernel.variables().noteFrame(function.source(), function.frame());
    }
  }

  @Override
  public TargetLowering lowering(IrFunction function) {
    if (macros.functions().contains(function)) {
      return new MacroLowering(calls);
    }
    Kernel kernel = owners.get(function);
    if (kernel == null) {
      throw new IrException(
          function.position(), "the address of '" + function.name() + "' cannot be taken");
    }
    return new KernelLowering(kernel, calls);
  }

  @Override
  public String print(List<MachineFunction> functions) {
    return new ProgramPrinter(tables, ids, macros, functions).print(kernels, constants);
  }
}
