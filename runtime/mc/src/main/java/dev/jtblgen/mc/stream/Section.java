package dev.jtblgen.mc.stream;

/**
 * A part of the output that is loaded as one piece.
 *
 * @param name empty for the target's usual section of that kind
 */
public record Section(Kind kind, String name) {
  /** What a section holds. */
  public enum Kind {
    CODE,
    DATA,
    READ_ONLY,
    /** Writable, and with no bytes in the file. */
    ZEROS
  }
}
