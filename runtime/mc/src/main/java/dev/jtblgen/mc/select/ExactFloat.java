package dev.jtblgen.mc.select;

import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * A floating-point number of unlimited range and precision, on which IEEE 754's rules for zeros,
 * infinities and NaNs hold. A finite one is {@code significand} times two to the {@code exponent}.
 */
record ExactFloat(Kind kind, boolean isNegative, BigInteger significand, int exponent) {
  enum Kind {
    FINITE,
    INFINITE,
    NAN
  }

  static final ExactFloat NAN = new ExactFloat(Kind.NAN, false, BigInteger.ONE, 0);

  static ExactFloat finite(boolean isNegative, BigInteger significand, int exponent) {
    return new ExactFloat(Kind.FINITE, isNegative, significand, exponent);
  }

  static ExactFloat infinity(boolean isNegative) {
    return new ExactFloat(Kind.INFINITE, isNegative, BigInteger.ONE, 0);
  }

  static ExactFloat of(BigInteger integer) {
    return finite(integer.signum() < 0, integer.abs(), 0);
  }

  boolean isNaN() {
    return kind == Kind.NAN;
  }

  boolean isInfinite() {
    return kind == Kind.INFINITE;
  }

  boolean isZero() {
    return significand.signum() == 0;
  }

  ExactFloat negate() {
    return new ExactFloat(kind, !isNegative, significand, exponent);
  }

  ExactFloat add(ExactFloat other) {
    if (isNaN() || other.isNaN()) {
      return NAN;
    }
    if (isInfinite()) {
      return other.isInfinite() && isNegative != other.isNegative ? NAN : this;
    }
    if (other.isInfinite()) {
      return other;
    }
    int unit = Math.min(exponent, other.exponent);
    BigInteger sum = inUnitsOf(unit).add(other.inUnitsOf(unit));
    return finite(sum.signum() < 0 || (isNegative && other.isNegative), sum.abs(), unit);
  }

  ExactFloat multiply(ExactFloat other) {
    boolean sign = isNegative != other.isNegative;
    if (isNaN() || other.isNaN()) {
      return NAN;
    }
    if (isInfinite() || other.isInfinite()) {
      return isZero() || other.isZero() ? NAN : infinity(sign);
    }
    return finite(sign, significand.multiply(other.significand), exponent + other.exponent);
  }

  /** Near enough to the quotient that both round alike to {@code precision} bits. */
  ExactFloat divide(ExactFloat other, int precision) {
    boolean sign = isNegative != other.isNegative;
    if (isNaN()
        || other.isNaN()
        || (isZero() && other.isZero())
        || (isInfinite() && other.isInfinite())) {
      return NAN;
    }
    if (isInfinite() || other.isZero()) {
      return infinity(sign);
    }
    if (other.isInfinite()) {
      return finite(sign, BigInteger.ZERO, 0);
    }
    int extra = precision + 2 + other.significand.bitLength();
    BigInteger[] division = significand.shiftLeft(extra).divideAndRemainder(other.significand);
    return inexact(sign, division[0], exponent - other.exponent - extra, division[1]);
  }

  /** Near enough to the root that both round alike to {@code precision} bits. */
  ExactFloat squareRoot(int precision) {
    if (isZero()) {
      return this;
    }
    if (isNaN() || isNegative) {
      return NAN;
    }
    if (isInfinite()) {
      return this;
    }
    int extra = 2 * (precision + 2) + (exponent & 1);
    BigInteger[] root = significand.shiftLeft(extra).sqrtAndRemainder();
    return inexact(false, root[0], (exponent - extra) / 2, root[1]);
  }

  /** Sets the last bit as a sticky bit if there is a remainder. */
  private static ExactFloat inexact(boolean sign, BigInteger digits, int unit, BigInteger rest) {
    return finite(sign, rest.signum() == 0 ? digits : digits.setBit(0), unit);
  }

  /** C's {@code fmod}. */
  ExactFloat remainder(ExactFloat other) {
    if (kind != Kind.FINITE || other.isNaN() || other.isZero()) {
      return NAN;
    }
    if (other.isInfinite()) {
      return this;
    }
    int unit = Math.min(exponent, other.exponent);
    return finite(isNegative, inUnitsOf(unit).remainder(other.inUnitsOf(unit)).abs(), unit);
  }

  /** The multiple of two to the {@code unit} that {@code mode} chooses, with that exponent. */
  ExactFloat round(int unit, RoundingMode mode) {
    if (kind != Kind.FINITE) {
      return this;
    }
    int dropped = unit - exponent;
    BigInteger kept = significand.shiftRight(dropped);
    if (isZero() || significand.getLowestSetBit() >= dropped) {
      return finite(isNegative, kept, unit);
    }
    boolean hasHalf = significand.testBit(dropped - 1);
    boolean isTie = significand.getLowestSetBit() == dropped - 1;
    boolean goesOut =
        mode == (isNegative ? RoundingMode.FLOOR : RoundingMode.CEILING)
            || (hasHalf && mode == RoundingMode.HALF_UP)
            || (hasHalf && mode == RoundingMode.HALF_EVEN && (!isTie || kept.testBit(0)));
    return finite(isNegative, goesOut ? kept.add(BigInteger.ONE) : kept, unit);
  }

  /** The order of two that are not NaNs. The zeros are equal. */
  int order(ExactFloat other) {
    ExactFloat difference = add(other.negate());
    return difference.isNaN() || difference.isZero() ? 0 : difference.isNegative ? -1 : 1;
  }

  /** A finite number over two to the {@code unit}, rounded toward zero. */
  BigInteger inUnitsOf(int unit) {
    BigInteger magnitude = significand.shiftLeft(exponent - unit);
    return isNegative ? magnitude.negate() : magnitude;
  }
}
