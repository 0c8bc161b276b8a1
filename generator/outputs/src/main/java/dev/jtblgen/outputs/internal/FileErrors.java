package dev.jtblgen.outputs.internal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Describes a failure to read or write, for a message. */
public final class FileErrors {
  private FileErrors() {}

  /** The cause without the file's name, which is all that the JDK's own message often has. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    return failure instanceof FileSystemException system
        ? Objects.requireNonNullElse(system.getReason(), "a file is in the way")
        : String.valueOf(failure.getMessage());
  }
}
