package dev.jtblgen.sim.internal.machine;

/** A named text. */
public record Source(String name, String text) {
  /** The place of the character with this index. */
  public Location at(int offset) {
    return new Location(this, Math.max(0, Math.min(offset, text.length())), null);
  }

  /** The index of the first character after any byte order mark. */
  public int start() {
    return text.startsWith("\uFEFF") ? 1 : 0;
  }

  /** Refuses a text that was decoded from a wider encoding, in which ASCII has zeros beside it. */
  public void requireUtf8() {
    int nul = text.indexOf('\0');
    if (nul >= 0 && nul < 6) {
      throw new Source(name, "").at(0).error("this file is in UTF-16 or UTF-32; save it as UTF-8");
    }
  }
}
