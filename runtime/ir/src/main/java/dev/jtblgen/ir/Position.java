package dev.jtblgen.ir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * A place in the file that IR was read from. In text it is a line and a column. In bitcode it is a
 * global, and an instruction with its debug location. Built IR has {@link #NONE}.
 */
public final class Position {
  /** No place. */
  public static final Position NONE = new Position("", new byte[0], -1);

  private final String file;
  private final byte[] text;

  /** In text, a byte offset. In bitcode, the number of an instruction from 1, or 0. */
  private final int offset;

  /** Null in text. In bitcode, the name of the enclosing entity; empty for the whole file. */
  private final @Nullable String owner;

  private final @Nullable DebugLocation source;

  private Position(String file, byte[] text, int offset) {
    this(file, text, offset, null, null);
  }

  private Position(
      String file,
      byte[] text,
      int offset,
      @Nullable String owner,
      @Nullable DebugLocation source) {
    this.owner = owner;
    this.source = source;
    this.file = file;
    this.text = text;
    this.offset = offset;
  }

  /** The start of a file. The text is shared, not copied, and must not change afterwards. */
  public static Position startOf(String file, byte[] text) {
    return new Position(file, text, 0);
  }

  /** A file that has no lines, as a whole. */
  public static Position inBinary(String file) {
    return new Position(file, NONE.text, 0, "", null);
  }

  /** The position of a named entity, such as {@code @main}, in the same binary file. */
  public Position in(String name) {
    return new Position(file, NONE.text, 0, name, null);
  }

  /** In the same function of a binary file, an instruction, counted from 1. */
  public Position atInstruction(int number, @Nullable DebugLocation location) {
    return new Position(file, NONE.text, number, owner == null ? "" : owner, location);
  }

  /** The place at a byte offset in the same file. */
  public Position at(int byteOffset) {
    return new Position(file, text, Math.min(byteOffset, text.length));
  }

  /** The same place, for IR that was compiled from a line of a source program. */
  public Position withOrigin(DebugLocation origin) {
    return new Position(file, text, offset, owner, origin);
  }

  /** The place in the source program, or null if none was given. */
  public @Nullable DebugLocation origin() {
    return source;
  }

  /** Whether this is a place in a file, which {@link #NONE} is not. */
  public boolean isKnown() {
    return offset >= 0;
  }

  /** Whether the place is in text. Any other place has line 1 and column 1. */
  public boolean hasLine() {
    return isKnown() && owner == null;
  }

  /** The name that the text was read under. */
  public String file() {
    return file;
  }

  /** The line, counted from 1. This scans the text, so it is meant for diagnostics. */
  public int line() {
    int line = 1;
    for (int i = 0; hasLine() && i < offset; i++) {
      line += text[i] == '\n' ? 1 : 0;
    }
    return line;
  }

  /** The column in bytes, counted from 1. */
  public int column() {
    return hasLine() ? offset - lineStart() + 1 : 1;
  }

  /**
   * Renders {@code file:line:col: severity: message}, the source line and a caret, with no final
   * newline. A place in bitcode has no source line, and without a place there is only {@code
   * severity: message}.
   */
  public String render(String severity, String message) {
    if (!isKnown()) {
      return severity + ": " + message;
    }
    if (!hasLine()) {
      return this + ": " + severity + ": " + message;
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
    if (owner == null) {
      return isKnown() ? file + ":" + line() + ":" + column() : "<unknown>";
    }
    String place = owner.isEmpty() ? file : file + ": in " + printable(owner);
    if (source != null) {
      String column = source.column() == 0 ? "" : ":" + source.column();
      return place + ", at " + printable(source.file()) + ":" + source.line() + column;
    }
    return offset == 0 ? place : place + ", at instruction " + offset;
  }

  private static String printable(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8).replaceAll("\\p{Cc}", "?");
  }
}
