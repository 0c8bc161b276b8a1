package dev.jtblgen.cli.internal.command;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Ends a command with {@code tool: error: message} and exit status 1. */
public final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A failure with a message that starts in lower case. */
  public CommandException(String message) {
    super(message);
  }

  /** A failure to read or write, such as {@code cannot write 'x': permission denied}. */
  public static CommandException io(String verb, Object file, IOException cause) {
    String reason = cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      reason = "no such file or folder";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (cause instanceof FileSystemException system) {
      reason = system.getReason() == null ? "a file is in the way" : system.getReason();
    }
    return new CommandException("cannot " + verb + " '" + file + "': " + reason);
  }
}
