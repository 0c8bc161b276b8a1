package dev.jtblgen.cli.internal.command;

import dev.jtblgen.outputs.internal.Transaction;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The files that a command writes, in one {@link Transaction}. An output may not replace one of the
 * console's inputs, {@code -} is standard output, and a failure throws {@link CommandException}.
 * Open every output before writing the first.
 */
public final class Outputs implements AutoCloseable {
  private final Console console;
  private final Transaction transaction;

  /** The command must have read all its inputs. */
  public Outputs(Console console) {
    this.console = console;
    this.transaction = new Transaction(console.inputs());
  }

  /** Takes a file as an output, or standard output for {@code -}. */
  public OutputFile open(String name) {
    String shown = name.equals("-") ? "<stdout>" : name;
    try {
      if (!name.equals("-")) {
        return new OutputFile(shown, transaction.open(Path.of(name)), console.out());
      }
      if (console.isSystem() && Files.isRegularFile(Console.STANDARD_OUTPUT)) {
        // The shell may have pointed standard output at an input or at another output.
        transaction.open(Console.STANDARD_OUTPUT);
      }
      return new OutputFile(shown, null, console.out());
    } catch (IOException failure) {
      throw CommandException.io("write", shown, failure);
    }
  }

  /** The transaction, for the files of an output folder. */
  public Transaction transaction() {
    return transaction;
  }

  /** Replaces all the files, or none. */
  public void commit() {
    try {
      transaction.commit();
    } catch (FileSystemException failure) {
      throw CommandException.io("write", String.valueOf(failure.getFile()), failure);
    } catch (IOException failure) {
      throw new CommandException("cannot write: " + failure.getMessage());
    }
  }

  @Override
  public void close() {
    transaction.close();
  }
}
