package dev.jtblgen.cli.internal.command;

import dev.jtblgen.outputs.internal.FileErrors;
import java.io.IOException;

/** Ends a command with {@code tool: error: message} and exit status 1. */
public final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A failure with a message that starts in lower case. */
  public CommandException(String message) {
    super(message);
  }

  /** A failure to read or write, such as {@code cannot write 'x': permission denied}. */
  public static CommandException io(String verb, Object file, IOException cause) {
    return new CommandException("cannot " + verb + " '" + file + "': " + FileErrors.reason(cause));
  }
}
