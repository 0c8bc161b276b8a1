package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.CompileListener;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrPrinter;

/** Shows a listener the code between passes. */
record Trace(CompileListener listener) {
  void module(String pass, IrModule module) {
    listener.afterPass(pass, () -> IrPrinter.print(module));
  }

  void function(String pass, MachineFunction function) {
    listener.afterPass(pass, function::toString);
  }
}
