package dev.jtblgen.mc.object;

/** A file is damaged, or is not of the expected format. The message does not name the file. */
public final class MalformedObjectException extends Exception {
  private static final long serialVersionUID = 1;

  /** Makes an exception whose message can follow the file's name and a colon. */
  public MalformedObjectException(String message) {
    super(message);
  }
}
