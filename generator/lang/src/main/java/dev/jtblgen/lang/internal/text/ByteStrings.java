package dev.jtblgen.lang.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Strings in the language are bytes. Inside the library they are Java strings with one character
 * for each byte, which the JVM stores as bytes; this class converts at the border.
 */
public final class ByteStrings {
  private ByteStrings() {}

  /** The text that the bytes spell. */
  public static String decode(String bytes) {
    return isAscii(bytes) ? bytes : decode(bytes.getBytes(ISO_8859_1), 0, bytes.length());
  }

  /** The language has no encoding: bytes that are not UTF-8 pass through, as one character each. */
  public static String decode(byte[] bytes, int start, int end) {
    String text = new String(bytes, start, end - start, UTF_8);
    byte[] encoded = text.getBytes(UTF_8);
    return Arrays.equals(encoded, 0, encoded.length, bytes, start, end)
        ? text
        : new String(bytes, start, end - start, ISO_8859_1);
  }

  /** The UTF-8 bytes of a text. */
  public static String encode(String text) {
    return isAscii(text) ? text : new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  public static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
  }

  /** Byte order, except that a longer run of digits sorts after a shorter one. */
  public static int compareNumerically(String first, String second) {
    int common = Math.min(first.length(), second.length());
    int digitsCheckedTo = 0;
    for (int i = 0; i < common; i++) {
      if (i >= digitsCheckedTo && isDigit(first, i) && isDigit(second, i)) {
        int end = i;
        while (isDigit(first, end) && isDigit(second, end)) {
          end++;
        }
        if (isDigit(first, end) || isDigit(second, end)) {
          return isDigit(first, end) ? 1 : -1;
        }
        digitsCheckedTo = end;
      }
      if (first.charAt(i) != second.charAt(i)) {
        return first.charAt(i) - second.charAt(i);
      }
    }
    return first.length() - second.length();
  }

  private static boolean isDigit(String text, int index) {
    return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
  }
}
