package dev.jtblgen.iss;

/**
 * A program cannot be read, or cannot run on a machine. The message names the file and the cause.
 */
public final class ProgramException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ProgramException(String file, String cause) {
    super(file + ": " + cause);
  }
}
