package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.codegen.internal.pipeline.ModuleContext;
import dev.jtblgen.codegen.internal.pipeline.Pipeline;
import dev.jtblgen.codegen.internal.transform.IrPipeline;
import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.ir.Argument;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.instruction.Opcode;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Adds this package's passes to the pipeline of one module. */
public final class NvvmPasses {
  private final ModuleContext context;
  private final int processor;
  private final Images images;

  /** The processor is numbered as in its name: 90 for sm_90. */
  public NvvmPasses(ModuleContext context, int processor, boolean isOpenCl) {
    this.context = context;
    this.processor = processor;
    this.images = new Images(context.module(), isOpenCl);
  }

  /** What the printers must know of textures, surfaces and samplers. */
  public Images images() {
    return images;
  }

  /** Adds the passes. The kernels must be marked by then. */
  public void addTo(
      Pipeline pipeline,
      Function<Argument, String> parameterNames,
      Predicate<Opcode> isHandleName) {
    IrModule module = context.module();
    HandleReplacement handles = new HandleReplacement(module, images, parameterNames, isHandleName);
    pipeline.flushWith(new Flushing(processor));
    pipeline.beforeOptimization(
        () -> {
          images.readAnnotations();
          new Spellings(module, context.layout()).normalize();
          Approximations.substitute(module, processor);
          prune(Reflection.resolve(module, processor, context.options().reflection()));
        });
    pipeline.beforeSelection(
        () -> {
          prune(ImageQueries.fold(module, images));
          handles.markHandles();
          new ReadOnlyLoads(module, context.layout(), processor).run();
          NarrowFloats.passAsIntegers(module);
        });
    pipeline.beforeAllocation(handles::nameHandles);
  }

  /** An arm that a query has ruled out may hold what cannot be compiled, so it goes even at -O0. */
  private void prune(Set<IrFunction> functions) {
    IrPipeline optimizer = new IrPipeline(context.layout().data(), 1, InliningPolicy.BY_COST);
    for (IrFunction function : functions) {
      optimizer.optimize(function);
    }
  }
}
