package dev.jtblgen.sim.internal.machine;

/** A named text. */
public record Source(String name, String text) {
  /** The place of the character with this index. */
  public Location at(int offset) {
    return new Location(this, Math.max(0, Math.min(offset, text.length())));
  }

  /** The index of the first character after any byte order mark. */
  public int start() {
    return text.startsWith("\uFEFF") ? 1 : 0;
  }
}
