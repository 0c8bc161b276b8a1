package dev.jtblgen.mc.internal.assemble;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.mc.internal.table.Dialect;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in one statement. The text has a character for each byte of the source. */
final class Cursor {
  private static final String ESCAPES = "abfnrtv\\\"'";
  private static final String ESCAPED = "\007\b\f\n\r\t\013\\\"'";

  private final String text;

  /** The offset of the first character of the text. */
  private final int origin;

  final int end;
  int at;

  /** What starts a private label, and so a name, whatever characters it has. */
  String namePrefix = "";

  Cursor(String text, int start, int end) {
    this(text, 0, start, end);
  }

  Cursor(String text, int origin, int start, int end) {
    this.text = text;
    this.origin = origin;
    this.at = start;
    this.end = end;
  }

  /** Another cursor in the same statement. */
  Cursor from(int start) {
    return new Cursor(text, origin, start, end);
  }

  String slice(int start, int stop) {
    return text.substring(start - origin, stop - origin);
  }

  /** Takes the rest of the statement, without the blanks around it. */
  String rest() {
    String rest = slice(Math.min(skip(), end), end).trim();
    at = end;
    return rest;
  }

  /** A matcher for what comes next. */
  Matcher matcher(Pattern pattern) {
    return pattern.matcher(text).region(skip() - origin, end - origin);
  }

  static boolean isNamePart(char character) {
    return Dialect.isWordPart(character)
        || character == '.'
        || character == '$'
        || character >= 0x80;
  }

  static boolean isMnemonicPart(char character) {
    return Dialect.isWordPart(character) || character == '.';
  }

  static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  /** The character at {@code offset}, or a line break past the end. */
  char charAt(int offset) {
    return offset < end ? text.charAt(offset - origin) : '\n';
  }

  /** Skips blanks, and returns the place. */
  int skip() {
    while (at < end && text.charAt(at - origin) <= ' ') {
      at++;
    }
    return at;
  }

  char peek() {
    return charAt(skip());
  }

  boolean isAtEnd() {
    return skip() >= end;
  }

  /** Takes {@code expected}, in either case, if it is right here. */
  boolean acceptHere(String expected) {
    return acceptHere(expected, 0, expected.length());
  }

  /** Likewise for a part of {@code expected}. */
  boolean acceptHere(String expected, int from, int to) {
    if (at + to - from > end) {
      return false;
    }
    for (int index = from; index < to; index++) {
      char found = text.charAt(at - origin + index - from);
      char wanted = expected.charAt(index);
      if (found != wanted && Character.toLowerCase(found) != Character.toLowerCase(wanted)) {
        return false;
      }
    }
    at += to - from;
    return true;
  }

  boolean accept(String expected) {
    skip();
    return acceptHere(expected);
  }

  void expect(String expected) {
    if (!accept(expected)) {
      throw expected("'" + expected + "'");
    }
  }

  void expectEnd() {
    if (!isAtEnd()) {
      throw expected("the end of the line");
    }
  }

  /** Takes a run of the characters of a name; it may be empty. */
  String word() {
    int start = skip();
    if (text.startsWith(namePrefix, at - origin) && isNamePart(charAt(at + namePrefix.length()))) {
      at += namePrefix.length();
    }
    while (isNamePart(charAt(at))) {
      at++;
    }
    return slice(start, at);
  }

  /** Takes a word, or a name in quotes. */
  String name() {
    return peek() == '"' ? string() : word();
  }

  /** Takes a name that must be there. */
  String symbolName() {
    String name = isDigit(peek()) ? "" : name();
    if (name.isEmpty()) {
      throw expected("a name");
    }
    return name;
  }

  /** Takes the type of a section or a symbol, such as {@code @nobits}, without its mark. */
  String typeName() {
    if ("@%#".indexOf(peek()) >= 0) {
      at++;
    }
    return name();
  }

  /** Takes a string, and returns what is between its quotes as it is written. */
  String rawString() {
    int start = skip();
    if (!acceptHere("\"")) {
      throw expected("a string");
    }
    while (!acceptHere("\"")) {
      if (at >= end) {
        throw new SourceError(start, end, "the string is not closed");
      }
      at += charAt(at) == '\\' ? 2 : 1;
    }
    return slice(start + 1, at - 1);
  }

  String string() {
    int start = skip();
    if (!acceptHere("\"")) {
      throw expected("a string");
    }
    StringBuilder bytes = new StringBuilder();
    while (!acceptHere("\"")) {
      if (at >= end) {
        throw new SourceError(start, end, "the string is not closed");
      }
      bytes.append(character());
    }
    return bytes.toString();
  }

  /** Takes one character of a string, which may be an escape. */
  char character() {
    int start = at;
    char first = charAt(at++);
    if (first != '\\') {
      return first;
    }
    int known = ESCAPES.indexOf(charAt(at));
    if (known >= 0) {
      at++;
      return ESCAPED.charAt(known);
    }
    int radix = acceptHere("x") ? 16 : 8;
    int digits = at;
    int value = 0;
    while (Character.digit(charAt(at), radix) >= 0 && (radix == 16 || at < digits + 3)) {
      value = value * radix + Character.digit(charAt(at++), radix);
      if (value > 0xFF && radix == 8) {
        throw new SourceError(start, at, "this escape does not fit in a byte");
      }
      value &= 0xFF;
    }
    if (at == digits) {
      throw new SourceError(start, Math.min(at + 1, end), "this is not an escape");
    }
    return (char) value;
  }

  /** The source between two offsets, for a user to read. */
  String show(int start, int stop) {
    return decode(slice(start, stop)).strip();
  }

  static String decode(String bytes) {
    return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), UTF_8);
  }

  SourceError expected(String what) {
    int start = skip();
    word();
    int stop = Math.min(end, Math.max(at, start + 1));
    at = start;
    return new SourceError(
        start,
        Math.max(start, stop),
        "expected "
            + what
            + (start >= end ? " before the end of the line" : ", not '" + show(start, stop) + "'"));
  }
}
