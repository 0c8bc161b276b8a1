package dev.jtblgen.tools.internal;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.Console;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.lang.source.SourceFile;
import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The input of jllc. A file is read on another thread, while the target's tables are loaded. */
final class InputModule implements Runnable {
  record Read(IrModule module, Position start) {}

  private static final long STACK_BYTES = 64L << 20;

  private final Arguments arguments;
  private final Console console;
  private final Thread reader = new Thread(null, this, "jllc-reader", STACK_BYTES);
  private volatile @Nullable Read early;

  InputModule(Arguments arguments, Console console) {
    this.arguments = arguments;
    this.console = console;
    List<String> inputs = arguments.positional();
    // Only a plain file can be read again.
    if (inputs.size() == 1 && !inputs.get(0).equals("-") && new File(inputs.get(0)).isFile()) {
      reader.setDaemon(true);
      reader.start();
    }
  }

  @Override
  public void run() {
    try {
      early = read();
    } catch (RuntimeException | Error failure) {
      // It is met again in its turn, after any mistake in the flags.
    }
  }

  Read get() {
    try {
      reader.join();
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
    }
    Read done = early;
    return done != null ? done : read();
  }

  private Read read() {
    SourceFile source = console.read(arguments.input(0));
    byte[] text = source.bytes();
    return new Read(IrReader.read(source.name(), text), Position.startOf(source.name(), text));
  }
}
