package dev.jtblgen.lsp.internal;

import java.io.PrintStream;

/** The server's own messages, which an editor keeps in a log. */
public record Log(PrintStream err, Level level) {
  /** Each level adds to the one before. */
  public enum Level {
    /** What went wrong in the server, or in a message. */
    ERROR,
    /** The method of each message that arrives. */
    INFO,
    /** Every message, in full. */
    VERBOSE
  }

  void add(Level least, String text) {
    if (level.compareTo(least) >= 0) {
      err.println("jtblgen lsp: " + text);
    }
  }

  void error(Throwable failure) {
    add(Level.ERROR, "internal error; please report it");
    failure.printStackTrace(err);
  }
}
