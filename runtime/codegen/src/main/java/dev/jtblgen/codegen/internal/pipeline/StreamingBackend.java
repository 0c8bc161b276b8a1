package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.spi.Backend;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.IrFunction;
import java.util.List;

/**
 * A back end that writes each function while later ones are compiled, so that the machine code of
 * the whole module is never in memory at once.
 */
public interface StreamingBackend extends Backend {
  /** Writes one module. */
  interface Writer {
    /**
     * Readies a finished function, on the thread that compiled it. The results are run on one
     * thread, in the order of the module, and each writes its function.
     */
    Runnable prepare(MachineFunction function);

    /** Writes what follows the last function, and returns the text of the module. */
    String close();
  }

  /** Starts the output, before any of {@code functions} is lowered. */
  Writer open(List<IrFunction> functions);

  @Override
  default String print(List<MachineFunction> functions) {
    Writer writer = open(functions.stream().map(MachineFunction::source).toList());
    functions.forEach(each -> writer.prepare(each).run());
    return writer.close();
  }
}
