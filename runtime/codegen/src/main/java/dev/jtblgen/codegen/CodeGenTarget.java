package dev.jtblgen.codegen;

import dev.jtblgen.ir.IrModule;
import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetRegistry;
import dev.jtblgen.mc.stream.Streamer;

/** A target that can compile IR. Get one from {@link #find} or {@link #of}. */
public interface CodeGenTarget extends Target {
  /**
   * Finds a registered target by its name or by a triple.
   *
   * @throws InvalidTargetException if there is none, or it has no code generator
   */
  static CodeGenTarget find(String nameOrTriple) {
    return of(TargetRegistry.load().find(nameOrTriple));
  }

  /**
   * The code generator of a target: its own, or the one that its description declares.
   *
   * @throws InvalidTargetException if it has none
   */
  static CodeGenTarget of(Target target) {
    if (target instanceof CodeGenTarget own) {
      return own;
    }
    if (target instanceof DescribedTarget described) {
      return new DescribedMachine(described);
    }
    throw new InvalidTargetException("the target '" + target.name() + "' has no code generator");
  }

  /**
   * Makes a compiler for one processor.
   *
   * @throws InvalidTargetException if the processor or a feature is unknown, or cannot be had
   */
  TargetMachine createMachine(MachineOptions options);

  /**
   * Compiles a module to {@code out}, and not to text. The module is not changed.
   *
   * @param out is called only on this thread, and may have the earlier functions when one is
   *     refused
   * @throws InvalidTargetException if the target's description has no {@code Machine}
   * @throws dev.jtblgen.ir.IrException if the module is ill-formed, or the target cannot compile it
   */
  default void emit(IrModule module, MachineOptions options, Streamer out) {
    throw new InvalidTargetException("the target '" + name() + "' writes only text");
  }
}
