package dev.jtblgen.codegen.internal.builtins;

import java.math.BigDecimal;
import java.math.BigInteger;

/** A mathematical constant in fixed point, worked out from its series. */
record Real(BigInteger units) {
  private static final int SCALE = 256;

  static final Real ONE = new Real(BigInteger.ONE.shiftLeft(SCALE));
  static final Real HALF_PI = new Real(quarterPi(SCALE + 1));
  static final Real PI = new Real(HALF_PI.units.shiftLeft(1));
  static final Real ATAN_HALF = new Real(inverseTangent(2, true, SCALE));

  /** The logarithm of (n + 1) / (n - 1) is 2 atanh(1 / n). */
  static final Real LN_2 = new Real(inverseTangent(3, false, SCALE + 1));

  /** Ten is 8 times 10/8. */
  static final Real LN_10 =
      new Real(LN_2.units.multiply(BigInteger.valueOf(3)).add(inverseTangent(9, false, SCALE + 1)));

  /** The first bits of 2/pi after the point. */
  static BigInteger twoOverPi(int bits) {
    int scale = bits + Long.SIZE;
    return BigInteger.ONE.shiftLeft(bits + scale - 1).divide(quarterPi(scale));
  }

  /** Machin's formula. */
  private static BigInteger quarterPi(int scale) {
    return inverseTangent(5, true, scale + 2).subtract(inverseTangent(239, true, scale));
  }

  /** atan(1/n) or atanh(1/n), times two to the {@code scale}. */
  private static BigInteger inverseTangent(int n, boolean isCircular, int scale) {
    BigInteger ratio = BigInteger.valueOf((isCircular ? -1L : 1L) * n * n);
    BigInteger power = BigInteger.ONE.shiftLeft(scale).divide(BigInteger.valueOf(n));
    BigInteger sum = BigInteger.ZERO;
    for (long odd = 1; power.signum() != 0; odd += 2) {
      sum = sum.add(power.divide(BigInteger.valueOf(odd)));
      power = power.divide(ratio);
    }
    return sum;
  }

  static Real ratio(int numerator, int denominator) {
    return new Real(
        BigInteger.valueOf(numerator).shiftLeft(SCALE).divide(BigInteger.valueOf(denominator)));
  }

  /** For a constant whose series is too slow. */
  static Real decimal(String digits) {
    return new Real(new BigDecimal(digits).multiply(new BigDecimal(ONE.units)).toBigInteger());
  }

  Real reciprocal() {
    return new Real(ONE.units.shiftLeft(SCALE).divide(units));
  }

  /** Numbers with these counts of significant bits, each the nearest to what is still missing. */
  double[] pieces(int... widths) {
    double[] pieces = new double[widths.length];
    BigInteger rest = units;
    for (int index = 0; index < widths.length; index++) {
      int dropped = Math.max(1, rest.abs().bitLength() - widths[index]);
      BigInteger piece = rest.shiftRight(dropped - 1).add(BigInteger.ONE).shiftRight(1);
      pieces[index] = Math.scalb(piece.doubleValue(), dropped - SCALE);
      rest = rest.subtract(piece.shiftLeft(dropped));
    }
    return pieces;
  }
}
