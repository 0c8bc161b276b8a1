package dev.jtblgen.ir.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.internal.Syntax;

/**
 * The bytes of a file, with methods that skip over text. Each takes an offset and returns the next.
 */
final class SourceText {
  private static final int RECENT_WORDS = 1 << 12;
  private static final boolean[] IN_NAME = new boolean[256];

  /** The bytes that {@link #skipBraces} must look at. */
  private static final boolean[] ENDS_A_RUN = new boolean[256];

  static {
    for (int c = 0; c < IN_NAME.length; c++) {
      IN_NAME[c] = Syntax.isNameCharacter(c);
      ENDS_A_RUN[c] = "\n\";/{}".indexOf(c) >= 0;
    }
  }

  private final Position file;
  private final byte[] bytes;

  /**
   * Recent words by their hash codes, so that a word that recurs is not copied again. The entries
   * are immutable, and threads may overwrite each other's.
   */
  private final Word[] recent = new Word[RECENT_WORDS];

  private record Word(String text, int offset, int length) {}

  SourceText(Position file, byte[] bytes) {
    this.file = file;
    this.bytes = bytes;
  }

  /** The byte at an offset, or -1 beyond the end. */
  int at(int offset) {
    return offset < bytes.length ? bytes[offset] & 0xff : -1;
  }

  boolean matches(int from, String word) {
    for (int i = 0; i < word.length(); i++) {
      if (at(from + i) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  String word(int from, int to) {
    byte[] input = bytes;
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + input[i];
    }
    int slot = hash & (RECENT_WORDS - 1);
    Word word = recent[slot];
    if (word == null || word.length != to - from || !repeats(word.offset, from, to)) {
      word = new Word(new String(input, from, to - from, ISO_8859_1), from, to - from);
      recent[slot] = word;
    }
    return word.text;
  }

  private boolean repeats(int earlier, int from, int to) {
    byte[] input = bytes;
    int i = from;
    while (i < to && input[i] == input[earlier - from + i]) {
      i++;
    }
    return i == to;
  }

  int skipBlanks(int from) {
    byte[] input = bytes;
    int i = from;
    while (i < input.length) {
      int c = input[i];
      if (c == ' ' || c == '\n' || c == '\t' || c == '\r') {
        i++;
      } else if (c == ';' || (c == '/' && at(i + 1) == '*')) {
        i = skipComment(i);
      } else {
        break;
      }
    }
    return i;
  }

  private int skipComment(int from) {
    int i = from + 1;
    if (bytes[from] == ';') {
      while (i < bytes.length && bytes[i] != '\n' && bytes[i] != '\r') {
        i++;
      }
      return i;
    }
    while (!matches(++i, "*/")) {
      if (i >= bytes.length) {
        throw new IrException(file.at(from), "this comment is never closed");
      }
    }
    return i + 2;
  }

  int skipName(int from) {
    byte[] input = bytes;
    int i = from;
    while (i < input.length && IN_NAME[input[i] & 0xff]) {
      i++;
    }
    return i;
  }

  int skipDigits(int from) {
    int i = from;
    while (isDigit(at(i))) {
      i++;
    }
    return i;
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** Says what the bytes at an offset are, which start no token and are no visible ASCII. */
  String describeStray(int offset) {
    int character =
        new String(bytes, offset, Math.min(4, bytes.length - offset), UTF_8).codePointAt(0);
    if (character < 0x80 || character == 0xFFFD) {
      return "unexpected byte 0x" + Integer.toHexString(at(offset));
    }
    return (Character.isSpaceChar(character)
            ? "this is the special space U+%04X; write a plain space"
            : "the non-ASCII character U+%04X is not allowed outside quotes and comments")
        .formatted(character);
  }

  int hexDigit(int offset) {
    return Character.digit(at(offset), 16);
  }

  /**
   * Skips from just after an opening brace to just after its closing brace. The scan also stops at
   * a line that can only be at the top level, so that one lost brace or quote does not hide the
   * rest.
   */
  int skipBraces(int from) {
    int i = from;
    boolean quoted = false;
    for (int depth = 1; depth > 0 && i < bytes.length; i++) {
      int c = bytes[i];
      if (!ENDS_A_RUN[c & 0xff]) {
        continue;
      }
      if (c == '\n') {
        if (matches(i + 1, "define ") || matches(i + 1, "declare ")) {
          break;
        }
      } else if (c == '"') {
        quoted = !quoted;
      } else if (!quoted && (c == ';' || (c == '/' && at(i + 1) == '*'))) {
        i = skipComment(i) - 1;
      } else if (!quoted) {
        depth += c == '{' ? 1 : c == '}' ? -1 : 0;
      }
    }
    return i;
  }
}
