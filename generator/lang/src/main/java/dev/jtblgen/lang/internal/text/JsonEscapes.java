package dev.jtblgen.lang.internal.text;

/** Writes text as a string of JSON. The forms differ only in which characters they escape. */
public enum JsonEscapes {
  /** As llvm-tblgen writes: bytes beyond ASCII stay, and tabs and line ends have short escapes. */
  BYTES,
  /** Only printable ASCII stays. */
  ASCII,
  /** As {@link #ASCII}, but with no {@code <}, which could end a script in HTML. */
  SCRIPT;

  /** The text in quotes. */
  public String quote(String text) {
    StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '"' || next == '\\') {
        quoted.append('\\').append(next);
      } else if (this == BYTES && (next == '\t' || next == '\n' || next == '\r')) {
        quoted.append(next == '\t' ? "\\t" : next == '\n' ? "\\n" : "\\r");
      } else if (next < ' ' || (this != BYTES && next > '~') || (this == SCRIPT && next == '<')) {
        quoted.append("\\u").append(Integer.toHexString(0x10000 | next), 1, 5);
      } else {
        quoted.append(next);
      }
    }
    return quoted.append('"').toString();
  }
}
