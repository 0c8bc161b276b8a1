package dev.jtblgen.mc.select;

import static java.math.BigInteger.ONE;

import dev.jtblgen.mc.ValueType;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The bits of one format: IEEE 754's binary ones, bfloat, or the 80 bits of the x87. */
final class FloatEncoding {
  private static final ValueType BFLOAT = ValueType.named("bf16");
  private static final int X87 = 80;

  private final int width;
  private final int fractionBits;

  /** The bits below the exponent. Only the x87 stores the leading one. */
  private final int storedBits;

  /** The exponent field of infinities and NaNs. */
  private final int lastField;

  FloatEncoding(ValueType type) {
    this.width = type.bits();
    this.fractionBits =
        switch (type.isFloat() ? width : 0) {
          case 16 -> type.equals(BFLOAT) ? 7 : 10;
          case 32 -> 23;
          case 64 -> 52;
          case X87 -> 63;
          case 128 -> 112;
          default -> throw new IllegalArgumentException(type + " is no known format of floats");
        };
    this.storedBits = width == X87 ? fractionBits + 1 : fractionBits;
    this.lastField = (1 << (width - 1 - storedBits)) - 1;
  }

  int precision() {
    return fractionBits + 1;
  }

  ExactFloat decode(BigInteger bits) {
    boolean isNegative = bits.testBit(width - 1);
    int field = bits.shiftRight(storedBits).intValue() & lastField;
    BigInteger stored = bits.and(ONE.shiftLeft(storedBits).subtract(ONE));
    if (field == lastField) {
      return stored.clearBit(fractionBits).signum() == 0
          ? ExactFloat.infinity(isNegative)
          : ExactFloat.NAN;
    }
    return ExactFloat.finite(
        isNegative, field == 0 ? stored : stored.setBit(fractionBits), unitOf(Math.max(1, field)));
  }

  boolean isSignaling(BigInteger bits) {
    return decode(bits).isNaN() && !bits.testBit(fractionBits - 1);
  }

  /** The nearest number of this format, with ties to even. */
  BigInteger encode(ExactFloat number) {
    if (number.isNaN()) {
      return pack(false, lastField, BigInteger.valueOf(3).shiftLeft(fractionBits - 1));
    }
    if (number.isZero()) {
      return pack(number.isNegative(), 0, BigInteger.ZERO);
    }
    if (!number.isInfinite()) {
      int unit =
          Math.max(unitOf(1), number.exponent() + number.significand().bitLength() - precision());
      BigInteger digits = number.round(unit, RoundingMode.HALF_EVEN).significand();
      int carry = Math.max(0, digits.bitLength() - precision());
      int field = digits.bitLength() < precision() ? 0 : 1 + unit + carry - unitOf(1);
      if (field < lastField) {
        return pack(number.isNegative(), field, digits.shiftRight(carry));
      }
    }
    return pack(number.isNegative(), lastField, ONE.shiftLeft(fractionBits));
  }

  /** The exponent of the last bit of the numbers that have this field. */
  private int unitOf(int field) {
    return field - lastField / 2 - fractionBits;
  }

  private BigInteger pack(boolean isNegative, int field, BigInteger digits) {
    BigInteger bits =
        digits.clearBit(storedBits).or(BigInteger.valueOf(field).shiftLeft(storedBits));
    return isNegative ? bits.setBit(width - 1) : bits;
  }
}
