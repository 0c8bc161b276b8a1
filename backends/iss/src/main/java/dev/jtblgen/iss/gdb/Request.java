package dev.jtblgen.iss.gdb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HexFormat;

/** A cursor over a packet from the debugger. */
final class Request {
  /** The reply to a packet that is malformed, or cannot be carried out. */
  static final String ERROR = "E01";

  /** The packet does not have the form that its first letters promise. */
  static final class Malformed extends Exception {
    private static final long serialVersionUID = 1;
  }

  private static final int MOST_DIGITS = 16;

  private final String text;
  private int at;

  Request(String text) {
    this.text = text;
  }

  boolean isAtEnd() {
    return at == text.length();
  }

  /** Takes one character, or gives 0 at the end. */
  char letter() {
    return isAtEnd() ? 0 : text.charAt(at++);
  }

  boolean accept(String expected) {
    boolean isHere = text.startsWith(expected, at);
    at += isHere ? expected.length() : 0;
    return isHere;
  }

  /** An unsigned hexadecimal number of up to 64 bits. */
  long number() throws Malformed {
    int start = at;
    while (!isAtEnd() && HexFormat.isHexDigit(text.charAt(at))) {
      at++;
    }
    check(at > start && at - start <= MOST_DIGITS);
    return HexFormat.fromHexDigitsToLong(text, start, at);
  }

  long numberBefore(String separator) throws Malformed {
    long number = number();
    check(accept(separator));
    return number;
  }

  long lastNumber() throws Malformed {
    long number = number();
    check(isAtEnd());
    return number;
  }

  /** The rest, with two digits for each byte. */
  byte[] hexadecimalBytes() throws Malformed {
    check((text.length() - at) % 2 == 0 && text.chars().skip(at).allMatch(HexFormat::isHexDigit));
    return HexFormat.of().parseHex(text.substring(at));
  }

  /** The rest, as it is. */
  byte[] rawBytes() {
    return text.substring(at).getBytes(ISO_8859_1);
  }

  static void check(boolean holds) throws Malformed {
    if (!holds) {
      throw new Malformed();
    }
  }
}
