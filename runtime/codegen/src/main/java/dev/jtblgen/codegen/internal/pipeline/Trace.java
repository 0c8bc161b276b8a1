package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrPrinter;
import java.util.List;
import java.util.function.Supplier;

/** Receives the warnings and the passes of one compilation. */
public interface Trace {
  void warning(String diagnostic);

  /** The names of the passes that are about to run, in order. */
  default void beforePasses(List<String> names) {}

  default void afterPass(String pass, Supplier<String> code) {}

  default void afterPass(String pass, IrModule module) {
    afterPass(pass, () -> IrPrinter.print(module));
  }

  default void afterPass(String pass, MachineFunction function) {
    afterPass(pass, function::toString);
  }
}
