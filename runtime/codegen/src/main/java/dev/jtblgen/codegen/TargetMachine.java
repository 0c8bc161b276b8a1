package dev.jtblgen.codegen;

import dev.jtblgen.codegen.internal.pipeline.ModuleCompiler;
import dev.jtblgen.codegen.spi.Backend;
import dev.jtblgen.codegen.spi.DataModel;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.verify.Verifier;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.subtarget.Subtarget;
import java.util.Optional;
import java.util.function.Function;

/** A compiler for one subtarget. Immutable, so any number of threads may use it at once. */
public interface TargetMachine {
  /**
   * The target machine of a hand-written back end, for one subtarget.
   *
   * @param tables what was generated from the description, for the subtarget of {@code options}
   * @param backends makes the back end for one module
   */
  static TargetMachine of(
      TargetTables tables,
      DataModel dataModel,
      MachineOptions options,
      Function<ModuleContext, Backend> backends) {
    return new PipelineMachine(
        new ModuleCompiler(tables, Optional.empty(), dataModel, options.features(), backends),
        options);
  }

  /**
   * The processor and features that it compiles for. If the options name no processor, this is the
   * target's default, and a module's {@code target-cpu} or its needs may choose another.
   */
  Subtarget subtarget();

  /** The processor and features that a module's triple and attributes choose, with the options. */
  default Subtarget subtargetFor(IrModule module) {
    return subtarget();
  }

  /**
   * Compiles a module to assembly text. The module is not changed.
   *
   * @throws dev.jtblgen.ir.IrException if it is ill-formed, or the target cannot compile it
   */
  default String compile(IrModule module) {
    return compile(module, new CompileListener() {});
  }

  /** Like {@link #compile(IrModule)}, and reports warnings and passes to {@code listener}. */
  default String compile(IrModule module, CompileListener listener) {
    Verifier.verify(module);
    return consume(module.copy(), listener);
  }

  /**
   * Compiles a module in place, without verifying or copying it. The module must be well-formed, as
   * one that was just read is, and is unusable afterwards.
   */
  String consume(IrModule module, CompileListener listener);
}
