package dev.jtblgen.sim.internal.ptx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.sim.internal.machine.Bytes;
import dev.jtblgen.sim.internal.machine.Trap;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One call of {@code vprintf}. Its arguments lie in memory, each at its natural alignment. */
final class Printf {
  private static final Pattern CONVERSION =
      Pattern.compile(
          "%([-+ #0]*)(\\*|\\d{1,4})?(?:\\.(\\*|\\d{0,4}))?(hh|h|ll|l|z)?(.?)", Pattern.DOTALL);

  private final PtxThread thread;
  private final int pointerSize;
  private long cursor;
  private int count;

  Printf(PtxThread thread, long arguments) {
    this.thread = thread;
    this.pointerSize = thread.device().program().target().addressBits() == 64 ? 8 : 4;
    this.cursor = arguments;
  }

  /** The text at a generic address. */
  static String string(PtxThread thread, long address) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (long at = address; thread.load(at, 1) != 0; at++) {
      bytes.write((int) thread.load(at, 1));
    }
    return bytes.toString(UTF_8);
  }

  /** Returns the number of arguments used, as the device does. */
  int print(long format, StringBuilder output) {
    output.append(
        CONVERSION
            .matcher(string(thread, format))
            .replaceAll(
                match ->
                    Matcher.quoteReplacement(
                        convert(
                            match.group(1),
                            match.group(2),
                            match.group(3),
                            match.group(4),
                            match.group(5)))));
    return count;
  }

  private long next(int size) {
    cursor = Bytes.alignUp(cursor, size) + size;
    count++;
    return thread.load(cursor - size, size);
  }

  private int amount(@Nullable String text, int absent) {
    if (text == null) {
      return absent;
    }
    int value = text.equals("*") ? (int) next(4) : Integer.parseInt("0" + text);
    return Math.max(-9999, Math.min(9999, value));
  }

  private String convert(
      String flags,
      @Nullable String widthText,
      @Nullable String precisionText,
      @Nullable String length,
      String letter) {
    int width = amount(widthText, 0);
    int precision = amount(precisionText, -1);
    String prefix = "";
    String body;
    boolean zeroPadded = false;
    switch (letter) {
      case "%" -> body = "%";
      case "c" -> body = String.valueOf((char) (next(4) & 0xFF));
      case "s" -> {
        body = string(thread, next(pointerSize));
        body = precision >= 0 && precision < body.length() ? body.substring(0, precision) : body;
      }
      case "p" -> body = "0x" + Long.toHexString(next(pointerSize));
      case "d", "i", "u", "o", "x", "X" -> {
        boolean signed = "di".contains(letter);
        long value = integer(length == null ? "" : length, signed);
        int radix = letter.equals("o") ? 8 : "xX".contains(letter) ? 16 : 10;
        boolean blank = value == 0 && precision == 0;
        body = blank ? "" : Long.toUnsignedString(signed && value < 0 ? -value : value, radix);
        body = "0".repeat(Math.max(0, precision - body.length())) + body;
        if (signed) {
          prefix = sign(value < 0, flags);
        } else if (flags.contains("#")) {
          prefix =
              radix == 16 && value != 0 ? "0x" : radix == 8 && !body.startsWith("0") ? "0" : "";
        }
        zeroPadded = precision < 0;
      }
      case "f", "F", "e", "E", "g", "G" -> {
        long bits = next(8);
        double value = Math.abs(Double.longBitsToDouble(bits));
        prefix = sign(bits < 0, flags);
        body =
            real(
                value,
                Character.toLowerCase(letter.charAt(0)),
                precision < 0 ? 6 : precision,
                flags.contains("#"));
        zeroPadded = Double.isFinite(value);
      }
      case "a", "A" -> {
        long bits = next(8);
        double value = Math.abs(Double.longBitsToDouble(bits));
        zeroPadded = Double.isFinite(value);
        prefix = sign(bits < 0, flags) + (zeroPadded ? "0x" : "");
        body =
            zeroPadded
                ? hexadecimal(value, precision, flags.contains("#"))
                : real(value, 'f', 0, false);
      }
      default -> throw new Trap("jsim does not model the conversion '%" + letter + "' of vprintf");
    }
    int padding = Math.max(0, Math.abs(width) - prefix.length() - body.length());
    String text;
    if (width < 0 || flags.contains("-")) {
      text = prefix + body + " ".repeat(padding);
    } else if (zeroPadded && flags.contains("0")) {
      text = prefix + "0".repeat(padding) + body;
    } else {
      text = " ".repeat(padding) + prefix + body;
    }
    return Character.isUpperCase(letter.charAt(0)) ? text.toUpperCase(Locale.ROOT) : text;
  }

  private long integer(String length, boolean signed) {
    int size =
        switch (length) {
          case "hh" -> 1;
          case "h" -> 2;
          case "ll" -> 8;
          case "l", "z" -> pointerSize;
          default -> 4;
        };
    return (signed ? Type.S32 : Type.U32).resized(8 * size).extend(next(Math.max(size, 4)));
  }

  private static String sign(boolean negative, String flags) {
    return negative ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
  }

  /** As the GNU C library writes it. A negative precision asks for as many digits as are needed. */
  private static String hexadecimal(double value, int precision, boolean alternate) {
    int exponent = value == 0 ? 0 : Math.max(Math.getExponent(value), Double.MIN_EXPONENT);
    double significand = Math.scalb(value, -exponent);
    int digits = 0;
    while (digits < 13 && digits != precision && Math.scalb(significand, 4 * digits) % 1 != 0) {
      digits++;
    }
    String text = Long.toHexString((long) Math.rint(Math.scalb(significand, 4 * digits)));
    text = "0".repeat(digits + 1 - text.length()) + text;
    String fraction = text.substring(1) + "0".repeat(Math.max(0, precision - digits));
    return text.charAt(0)
        + (fraction.isEmpty() && !alternate ? "" : ".")
        + fraction
        + String.format(Locale.ROOT, "p%+d", exponent);
  }

  private static String real(double value, char style, int precision, boolean alternate) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : "inf";
    }
    BigDecimal exact = new BigDecimal(value);
    int digits = style == 'g' ? Math.max(precision, 1) : precision + 1;
    BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
    int exponent = value == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
    boolean scientific = style == 'e' || (style == 'g' && (exponent < -4 || exponent >= digits));
    int decimals = style == 'f' ? precision : digits - 1 - (scientific ? 0 : exponent);
    BigDecimal shown =
        (scientific ? rounded.movePointLeft(exponent) : exact)
            .setScale(decimals, RoundingMode.HALF_EVEN);
    String text = (style == 'g' && !alternate ? shown.stripTrailingZeros() : shown).toPlainString();
    return text
        + (alternate && decimals == 0 ? "." : "")
        + (scientific ? String.format(Locale.ROOT, "e%+03d", exponent) : "");
  }
}
