package dev.jtblgen.ir.text;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.jtblgen.ir.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the bits of infinities, NaNs and rounded numbers, in every floating-point format. */
final class FloatEncoding {
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d++)\\.(\\d*+)(?:[eE]([-+]?\\d++))?");
  private static final Pattern HEXADECIMAL =
      Pattern.compile("[-+]?0x(\\p{XDigit}++)\\.(\\p{XDigit}*+)[pP]([-+]?\\d++)");
  private static final Pattern PAYLOAD = Pattern.compile(".s?nan\\(0x(\\p{XDigit}++)\\)");

  /** No format reaches 2 to this power, or its inverse. */
  private static final int BEYOND_RANGE = 17_000;

  /** No midpoint between two floats has more digits, so further digits act only as a sticky bit. */
  private static final int USEFUL_DIGITS = 12_000;

  private final Type.Floating type;

  /** The bits of the significand after its leading one. Only x86_fp80 stores that one too. */
  private final int fraction;

  private final int topExponent;

  private FloatEncoding(Type.Floating type) {
    // The first half of a ppc_fp128 is a double, and the second is what that double misses.
    this.type = type == Type.Floating.PPC_FP128 ? Type.DOUBLE : type;
    this.fraction = this.type.fractionBits() - (type == Type.Floating.X86_FP80 ? 1 : 0);
    this.topExponent = (1 << (this.type.bits() - 1 - this.type.fractionBits())) - 1;
  }

  /** Reads {@code +inf}, {@code -qnan} or {@code +snan(0x1)}; null if the payload does not suit. */
  static @Nullable BigInteger special(Type.Floating type, String literal) {
    FloatEncoding format = new FloatEncoding(type);
    BigInteger quiet = ONE.shiftLeft(format.fraction - 1);
    BigInteger bits = literal.endsWith("inf") ? ZERO : quiet;
    if (!literal.endsWith("inf") && !literal.endsWith("qnan")) {
      Matcher matcher = PAYLOAD.matcher(literal);
      BigInteger payload =
          matcher.matches()
              ? FloatLiterals.hexadecimal(matcher.group(1), format.fraction - 1)
              : null;
      boolean signals = literal.charAt(1) == 's';
      if (payload == null || (signals && payload.signum() == 0)) {
        return null;
      }
      bits = signals ? payload : payload.or(quiet);
    }
    return format.pack(literal.startsWith("-"), format.topExponent, bits.setBit(format.fraction));
  }

  static boolean isNumber(String literal) {
    return DECIMAL.matcher(literal).matches() || HEXADECIMAL.matcher(literal).matches();
  }

  /** Rounds to nearest, with ties to even; null if the number overflows, or underflows to zero. */
  static @Nullable BigInteger nearest(Type.Floating type, String literal) {
    boolean isHexadecimal = literal.contains("0x");
    Matcher matcher = (isHexadecimal ? HEXADECIMAL : DECIMAL).matcher(literal);
    if (!matcher.matches()) {
      return null;
    }
    FloatEncoding format = new FloatEncoding(type);
    boolean isNegative = literal.startsWith("-");
    String digits = (matcher.group(1) + matcher.group(2)).replaceFirst("^0+", "");
    if (digits.isEmpty()) {
      return format.pack(isNegative, 0, ZERO);
    }
    int step = isHexadecimal ? 4 : 1;
    double exponent = matcher.group(3) == null ? 0 : Double.parseDouble(matcher.group(3));
    exponent -= (double) step * matcher.group(2).length();
    if (digits.length() > USEFUL_DIGITS) {
      exponent += (double) step * (digits.length() - USEFUL_DIGITS - 1);
      String rest = digits.substring(USEFUL_DIGITS);
      digits = digits.substring(0, USEFUL_DIGITS) + (rest.replace("0", "").isEmpty() ? "0" : "1");
    }
    if (Math.abs(exponent + step * digits.length()) > BEYOND_RANGE) {
      return null;
    }
    BigInteger power = BigInteger.valueOf(isHexadecimal ? 2 : 10).pow((int) Math.abs(exponent));
    BigInteger significand = new BigInteger(digits, isHexadecimal ? 16 : 10);
    BigInteger numerator = exponent < 0 ? significand : significand.multiply(power);
    BigInteger denominator = exponent < 0 ? power : ONE;
    BigInteger bits = format.round(isNegative, numerator, denominator);
    if (bits == null || type != Type.Floating.PPC_FP128) {
      return bits;
    }
    BigDecimal first = new BigDecimal(Math.abs(Double.longBitsToDouble(bits.longValue())));
    BigDecimal missed =
        new BigDecimal(numerator).subtract(first.multiply(new BigDecimal(denominator)));
    BigInteger second =
        format.round(
            isNegative != (missed.signum() < 0),
            missed.unscaledValue().abs(),
            denominator.multiply(BigInteger.TEN.pow(missed.scale())));
    return second == null ? bits : bits.or(second.shiftLeft(Long.SIZE));
  }

  private @Nullable BigInteger round(boolean isNegative, BigInteger top, BigInteger bottom) {
    int bias = topExponent / 2;
    int magnitude = top.bitLength() - bottom.bitLength();
    if (scaled(top, -magnitude).compareTo(scaled(bottom, magnitude)) < 0) {
      magnitude--;
    }
    int exponent = Math.max(magnitude, 1 - bias);
    BigInteger divisor = scaled(bottom, exponent - fraction);
    BigInteger[] parts = scaled(top, fraction - exponent).divideAndRemainder(divisor);
    int half = parts[1].shiftLeft(1).compareTo(divisor);
    BigInteger significand =
        half > 0 || (half == 0 && parts[0].testBit(0)) ? parts[0].add(ONE) : parts[0];
    if (significand.bitLength() > fraction + 1) {
      significand = significand.shiftRight(1);
      exponent++;
    }
    if (significand.signum() == 0 || exponent > bias) {
      return null;
    }
    return pack(isNegative, significand.testBit(fraction) ? exponent + bias : 0, significand);
  }

  /** Scales one side of a fraction. The other side takes a shift that is negative here. */
  private static BigInteger scaled(BigInteger side, int shift) {
    return side.shiftLeft(Math.max(shift, 0));
  }

  private BigInteger pack(boolean isNegative, int exponent, BigInteger significand) {
    BigInteger bits =
        BigInteger.valueOf(exponent)
            .shiftLeft(type.fractionBits())
            .or(significand.clearBit(type.fractionBits()));
    return isNegative ? bits.setBit(type.bits() - 1) : bits;
  }
}
