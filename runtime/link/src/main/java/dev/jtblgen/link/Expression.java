package dev.jtblgen.link;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The value that an option gives to a symbol.
 *
 * @param symbol empty for a plain number
 */
record Expression(String symbol, long offset) {
  private static final Pattern TERM =
      Pattern.compile(
          "\\s*([-+]?)\\s*(?:(?:0[xX](\\p{XDigit}+)|(\\d+))([kKmM]?)(?![\\w.$])|([A-Za-z_.$][\\w.$]*))\\s*");

  /** Reads a sum of numbers and at most one symbol. A number may end in K or M, as GNU ld's may. */
  static Optional<Expression> parse(String text) {
    Matcher term = TERM.matcher(text);
    String symbol = "";
    long offset = 0;
    int position = 0;
    do {
      if (!term.region(position, text.length()).lookingAt()
          || (position > 0 && term.group(1).isEmpty())) {
        return Optional.empty();
      }
      boolean isNegative = term.group(1).equals("-");
      if (term.group(5) == null) {
        try {
          offset += isNegative ? -number(term) : number(term);
        } catch (NumberFormatException e) {
          return Optional.empty();
        }
      } else if (isNegative || !symbol.isEmpty()) {
        return Optional.empty();
      } else {
        symbol = term.group(5);
      }
      position = term.end();
    } while (position < text.length());
    return Optional.of(new Expression(symbol, offset));
  }

  private static long number(Matcher term) {
    String digits = term.group(3);
    long value =
        digits == null
            ? Long.parseUnsignedLong(term.group(2), 16)
            : Long.parseUnsignedLong(digits, digits.startsWith("0") ? 8 : 10);
    return switch (term.group(4).toLowerCase(Locale.ROOT)) {
      case "k" -> value << 10;
      case "m" -> value << 20;
      default -> value;
    };
  }
}
