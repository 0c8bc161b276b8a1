package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.codegen.spi.Pipeline;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.mc.instruction.Opcode;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds this package's passes to the pipeline of one module. */
public final class NvvmPasses {
  private final IrModule module;
  private final int processor;
  private final Images images;

  /** Null in a module that has no matrix intrinsic. */
  private @Nullable MatrixCalls matrices;

  /** The processor is numbered as in its name: 90 for sm_90. */
  public NvvmPasses(ModuleContext context, int processor, boolean isOpenCl) {
    this.module = context.module();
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
      Function<Parameter, String> parameterNames,
      Predicate<Opcode> isHandleName) {
    HandleReplacement handles = new HandleReplacement(module, images, parameterNames, isHandleName);
    pipeline.flushWith(new FtzOperations(processor));
    pipeline.beforeOptimization(Pass.of("normalize-nvvm", this::normalize));
    pipeline.beforeSelection(Pass.of("lower-nvvm", it -> lower(it, handles)));
    pipeline.beforeAllocation(Pass.of("name-handles", handles::nameHandles));
  }

  /** Folds {@code isspacep}. This must run after address spaces are inferred. */
  public static void foldSpaceQueries(ModuleContext context) {
    prune(context, SpaceQueries.fold(context.module(), context.layout().spaces()));
  }

  private void normalize(ModuleContext context) {
    images.readAnnotations();
    new IntrinsicUpgrade(module, context.layout()).normalize();
    for (IrFunction function : module.functions()) {
      if (matrices == null && NvvmCalls.isMatrix(function)) {
        matrices = new MatrixCalls(module, context.layout());
        matrices.normalize();
      }
    }
    Approximations.substitute(module, processor);
    prune(context, Reflection.resolve(module, processor, context.reflection()));
  }

  private void lower(ModuleContext context, HandleReplacement handles) {
    prune(context, ImageQueries.fold(module, images));
    handles.markHandles();
    new ReadOnlyLoads(module, context.layout(), processor).run();
    if (matrices != null) {
      matrices.lower();
    }
    RegisterOperands.passAsRegisters(module);
  }

  /**
   * Optimizes the functions in which a query was folded. This happens even at -O0, because the dead
   * branch may hold code that this processor cannot compile.
   */
  private static void prune(ModuleContext context, Set<IrFunction> functions) {
    for (IrFunction function : functions) {
      context.optimize(function);
    }
  }
}
