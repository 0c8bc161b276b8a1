package dev.jtblgen.codegen;

import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.subtarget.Subtarget;

/** A compiler for one subtarget. Immutable, so any number of threads may use it at once. */
public interface TargetMachine {
  /**
   * The processor and features that it compiles for. If the options name no processor, this is the
   * target's default, and a module's {@code target-cpu} or its needs may choose another.
   */
  Subtarget subtarget();

  /**
   * Compiles a module to assembly text. The module is not changed.
   *
   * @throws dev.jtblgen.ir.IrException if it is ill-formed, or the target cannot compile it
   */
  default String compile(IrModule module) {
    return compile(module, new CompileListener() {});
  }

  /** The same, telling {@code listener} of warnings and passes. */
  String compile(IrModule module, CompileListener listener);

  /**
   * The same for a module that is known to be well-formed, as one just read is, and that is not
   * needed afterwards. It is neither verified nor copied, and is left in no useful state.
   */
  default String consume(IrModule module, CompileListener listener) {
    return compile(module, listener);
  }
}
