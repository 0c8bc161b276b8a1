package dev.jtblgen.loader.internal.baseline.syntax;

/** Gives integer literals their values. */
final class Numerals {
  private Numerals() {}

  /** An {@link Integer} or a {@link Long}. The least of each can only be written with its sign. */
  static Object valueOf(String text, boolean isNegated) {
    boolean isLong = text.endsWith("L") || text.endsWith("l");
    int radix = radixOf(text);
    String written = text.substring(radix == 10 ? 0 : 2, text.length() - (isLong ? 1 : 0));
    Declined.unless(!written.startsWith("_") && !written.endsWith("_"), "a stray underscore");
    Declined.unless(radix != 10 || written.equals("0") || !written.startsWith("0"), "octal");
    String digits = written.replace("_", "");
    long value;
    try {
      if (radix == 10) {
        String signed = isNegated ? "-" + digits : digits;
        value = isLong ? Long.parseLong(signed) : Integer.parseInt(signed);
      } else {
        long bits =
            isLong
                ? Long.parseUnsignedLong(digits, radix)
                : Integer.parseUnsignedInt(digits, radix);
        value = isNegated ? -bits : bits;
      }
    } catch (NumberFormatException noInteger) {
      throw new Declined("the number " + text);
    }
    if (isLong) {
      return value;
    }
    return (int) value;
  }

  private static int radixOf(String text) {
    return switch (text.length() > 1 && text.charAt(0) == '0' ? text.charAt(1) : '0') {
      case 'x', 'X' -> 16;
      case 'b', 'B' -> 2;
      default -> 10;
    };
  }
}
