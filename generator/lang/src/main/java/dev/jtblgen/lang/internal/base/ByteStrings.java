package dev.jtblgen.lang.internal.base;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/**
 * Strings in the language are bytes. Inside the library they are Java strings with one character
 * for each byte, which the JVM stores as bytes; this class converts at the border.
 */
public final class ByteStrings {
  private ByteStrings() {}

  /** The text that the bytes spell: UTF-8 if they are valid as such, and Latin-1 otherwise. */
  public static String decode(String bytes) {
    if (isAscii(bytes)) {
      return bytes;
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.getBytes(ISO_8859_1))).toString();
    } catch (CharacterCodingException notUtf8) {
      return bytes;
    }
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
