package dev.jtblgen.amdil.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.layout.Region;
import dev.jtblgen.codegen.internal.lower.TargetLowering;
import dev.jtblgen.codegen.internal.machine.MachineFunction;
import dev.jtblgen.codegen.internal.pipeline.Backend;
import dev.jtblgen.codegen.internal.pipeline.ModuleContext;
import dev.jtblgen.codegen.internal.pipeline.Pipeline;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineInstruction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Compiles one module to IL. Each kernel becomes one function, with all that it calls inlined. */
final class AmdilBackend implements Backend {
  private final AMDILTables tables;
  private final ModuleContext context;
  private final LiteralPool literals = new LiteralPool();
  private final Region constants = new Region();
  private final Map<IrFunction, Kernel> kernels = new LinkedHashMap<>();
  private final List<MachineInstruction> main = new ArrayList<>();

  AmdilBackend(AMDILTables tables, ModuleContext context) {
    this.tables = tables;
    this.context = context;
  }

  @Override
  public void configure(Pipeline pipeline) {
    pipeline.inlineEverything();
    pipeline.beforeOptimization(this::findKernels);
    pipeline.beforeOptimization(() -> ConstantTables.move(context));
    pipeline.beforeSelection(() -> ConstantTables.retargetAccesses(context));
    pipeline.beforeSelection(() -> selectMain(pipeline));
    pipeline.beforeEmission(literals::collect);
  }

  /** Nothing can link to a program, so all else is internal, and goes once it is inlined. */
  private void findKernels() {
    for (Global global : context.module().globals()) {
      if (global instanceof IrFunction function
          && !function.isDeclaration()
          && function.convention().isKernel()) {
        function.setLinkage(Linkage.EXTERNAL);
        kernels.put(function, new Kernel(function, kernels.size(), tables, context.layout()));
      } else if (!global.isDeclaration()) {
        global.setLinkage(Linkage.INTERNAL);
      }
    }
    if (kernels.isEmpty()) {
      Position first =
          context.module().globals().stream()
              .findFirst()
              .map(Global::position)
              .orElse(Position.NONE);
      throw new IrException(first, "the module has no kernel, and an IL program needs one");
    }
  }

  /** With several kernels the runtime writes the call, when it makes a program for each. */
  private void selectMain(Pipeline pipeline) {
    if (kernels.size() == 1) {
      int id = kernels.values().iterator().next().id();
      main.addAll(
          pipeline.select(
              graph -> graph.perform("AMDILISD::Call", graph.constant(ValueType.I32, id))));
    }
  }

  @Override
  public TargetLowering lowering(IrFunction function) {
    Kernel kernel = kernels.get(function);
    if (kernel == null) {
      throw new IrException(
          function.position(), "the address of '" + function.name() + "' cannot be taken");
    }
    return new KernelLowering(kernel, constants);
  }

  @Override
  public String print(List<MachineFunction> functions) {
    ProgramPrinter printer = new ProgramPrinter(tables, context.layout(), constants);
    printer.printStart(literals, main);
    functions.forEach(
        each -> printer.printKernel(requireNonNull(kernels.get(each.source())), each));
    return printer.finish();
  }
}
