package dev.jtblgen.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A place in the text that IR was read from. Built IR has {@link #NONE}. */
public final class Position {
  /** No place. */
  public static final Position NONE = new Position("", new byte[0], -1);

  private final String file;
  private final byte[] text;
  private final int offset;

  private Position(String file, byte[] text, int offset) {
    this.file = file;
    this.text = text;
    this.offset = offset;
  }

  /** The start of a file. The text is shared, not copied, and must not change afterwards. */
  public static Position startOf(String file, byte[] text) {
    return new Position(file, text, 0);
  }

  /** The place at a byte offset in the same file. */
  public Position at(int byteOffset) {
    return new Position(file, text, Math.min(byteOffset, text.length));
  }

  /** Whether this is not {@link #NONE}. */
  public boolean isKnown() {
    return offset >= 0;
  }

  /** The name that the text was read under. */
  public String file() {
    return file;
  }

  /** The line, counted from 1. This scans the text, so it is meant for diagnostics. */
  public int line() {
    int line = 1;
    for (int i = 0; i < offset; i++) {
      line += text[i] == '\n' ? 1 : 0;
    }
    return line;
  }

  /** The column in bytes, counted from 1. */
  public int column() {
    return isKnown() ? offset - lineStart() + 1 : 1;
  }

  /**
   * Renders {@code file:line:col: severity: message}, the source line and a caret, with no final
   * newline. Without a place it is only {@code severity: message}.
   */
  public String render(String severity, String message) {
    if (!isKnown()) {
      return severity + ": " + message;
    }
    int start = lineStart();
    int end = offset;
    while (end < text.length && text[end] != '\n') {
      end++;
    }
    StringBuilder out = new StringBuilder(this + ": " + severity + ": " + message + "\n");
    for (char c : new String(text, start, end - start, UTF_8).stripTrailing().toCharArray()) {
      out.append(c != '\t' && Character.isISOControl(c) ? '?' : c);
    }
    out.append('\n');
    for (char c : new String(text, start, offset - start, UTF_8).toCharArray()) {
      out.append(c == '\t' ? '\t' : ' ');
    }
    return out.append('^').toString();
  }

  private int lineStart() {
    int start = offset;
    while (start > 0 && text[start - 1] != '\n') {
      start--;
    }
    boolean byteOrderMark = start == 0 && offset >= 3 && text[0] == (byte) 0xef;
    return byteOrderMark ? 3 : start;
  }

  @Override
  public String toString() {
    return isKnown() ? file + ":" + line() + ":" + column() : "<unknown>";
  }
}
