package dev.jtblgen.codegen;

import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetRegistry;

/** A target that can compile IR. */
public interface CodeGenTarget extends Target {
  /**
   * Finds a registered target by its name or by a triple.
   *
   * @throws InvalidTargetException if there is none, or it has no code generator
   */
  static CodeGenTarget find(String nameOrTriple) {
    if (TargetRegistry.load().find(nameOrTriple) instanceof CodeGenTarget target) {
      return target;
    }
    throw new InvalidTargetException("the target '" + nameOrTriple + "' has no code generator");
  }

  /**
   * Makes a compiler for one processor.
   *
   * @throws InvalidTargetException if the processor or a feature is unknown, or cannot be had
   */
  TargetMachine createMachine(MachineOptions options);
}
