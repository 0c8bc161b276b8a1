package dev.jtblgen.cli.internal.command;

import dev.jtblgen.outputs.internal.Content;
import dev.jtblgen.outputs.internal.Transaction;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** One of a command's {@link Outputs}: a file, or standard output. */
public final class OutputFile {
  private final String name;
  private final Transaction.@Nullable Output file;
  private final OutputStream standardOutput;

  OutputFile(String name, Transaction.@Nullable Output file, OutputStream standardOutput) {
    this.name = name;
    this.file = file;
    this.standardOutput = standardOutput;
  }

  /** Gives the output its content, which a file gets when the outputs are committed. */
  public void write(Content content) {
    write(content, false);
  }

  /** With {@code onlyIfChanged}, a file that already has these bytes keeps its date. */
  public void write(Content content, boolean onlyIfChanged) {
    try {
      if (file == null) {
        content.writeTo(standardOutput);
      } else {
        file.write(content, onlyIfChanged);
      }
    } catch (IOException failure) {
      throw CommandException.io("write", name, failure);
    }
  }
}
