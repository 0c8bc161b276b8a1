package dev.jtblgen.lang.internal.syntax;

import java.util.Locale;

/** Says what a character that starts no token probably is. */
record StrayText(String tag, String message) {
  private static final String CURLY_QUOTES =
      "\u201C\u201D\u2018\u2019\u201E\u0093\u0094\u0091\u0092";
  private static final String DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212\u0096\u0097";

  /** Moves the cursor past the stray text that starts at {@code start}. */
  static StrayText skip(Cursor cursor, int start) {
    int first = cursor.bytes[start] & 0xFF;
    if (first == '\'') {
      return new StrayText(
          "invalid-character", "a string is written in double quotes, not single ones");
    } else if (first < 0x80) {
      String shown =
          first == 0
              ? "a NUL byte"
              : Character.isISOControl(first)
                  ? "the control character " + code(first)
                  : "'" + (char) first + "'";
      return new StrayText(
          "invalid-character", shown + " is not allowed outside strings and comments");
    }
    while (cursor.peek(0) >= 0x80) {
      cursor.position++;
    }
    int character = cursor.file.text(start, cursor.position).codePointAt(0);
    String message;
    if (CURLY_QUOTES.indexOf(character) >= 0) {
      message = "this is a curly (typographic) quote; a string needs the plain '\"'";
    } else if (DASHES.indexOf(character) >= 0) {
      message = "this is a typographic dash; write the plain '-'";
    } else if (character == 0xFEFF) {
      message = "a byte order mark is allowed only at the start of a file";
    } else if (Character.isSpaceChar(character) || character == 0x200B) {
      message = "this is the special space " + code(character) + "; write a plain space";
    } else {
      message =
          "the non-ASCII character "
              + code(character)
              + " is not allowed outside strings and comments";
    }
    return new StrayText("encoding", message);
  }

  private static String code(int character) {
    return String.format(Locale.ROOT, "U+%04X", character);
  }
}
