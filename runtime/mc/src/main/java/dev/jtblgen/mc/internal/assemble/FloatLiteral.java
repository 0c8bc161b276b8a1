package dev.jtblgen.mc.internal.assemble;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a float in decimal or hexadecimal, an infinity or a NaN. */
final class FloatLiteral {
  /** GNU's assembler lets 0f, 0d, 0e or 0r stand first; 0e is left out, as 0e1 is a number. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?:0[fdr](?=[-+.\\w]))?+([-+]?+)\\s*+(inf(?:inity)?+|nan"
              + "|0x(?:\\p{XDigit}++\\.?+\\p{XDigit}*+|\\.\\p{XDigit}++)p[-+]?+\\d++"
              + "|(?:\\d++\\.?+\\d*+|\\.\\d++)(?:e[-+]?\\d++)?+)(?!\\w)",
          Pattern.CASE_INSENSITIVE);

  private FloatLiteral() {}

  /** Takes a number, and returns its bits as a float of 32 or 64 bits. */
  static OptionalLong read(Cursor cursor, int width) {
    Matcher number = cursor.matcher(NUMBER);
    if (!number.lookingAt()) {
      return OptionalLong.empty();
    }
    cursor.at += number.group().length();
    long sign = 1L << (width - 1);
    String digits = number.group(2).toLowerCase(Locale.ROOT);
    String spelled = digits.startsWith("inf") ? "Infinity" : digits;
    long magnitude;
    if (digits.equals("nan")) {
      magnitude = sign - 1;
    } else if (width == Float.SIZE) {
      magnitude = Float.floatToRawIntBits(Float.parseFloat(spelled));
    } else {
      magnitude = Double.doubleToRawLongBits(Double.parseDouble(spelled));
    }
    // The sign is extended, so that a float is the same number as its bits read as an int.
    return OptionalLong.of(number.group(1).equals("-") ? magnitude | -sign : magnitude);
  }
}
