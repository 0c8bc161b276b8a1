package dev.jtblgen.verify.internal.logic;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import java.math.BigInteger;

/** The fields of one of IEEE 754's binary formats, and tests of a float's bits. */
public record FloatFormat(int exponentBits, int fractionBits) {
  /**
   * The format of a scalar type.
   *
   * @throws UndecidedException for any other format, such as that of the x87
   */
  public static FloatFormat of(ValueType type) {
    return switch (type.toString()) {
      case "f16" -> new FloatFormat(5, 10);
      case "bf16" -> new FloatFormat(8, 7);
      case "f32" -> new FloatFormat(8, 23);
      case "f64" -> new FloatFormat(11, 52);
      case "f128" -> new FloatFormat(15, 112);
      default -> throw new UndecidedException("the format of " + type + " is not modelled");
    };
  }

  public BigInteger infinity() {
    return BigInteger.ONE.shiftLeft(exponentBits).subtract(BigInteger.ONE).shiftLeft(fractionBits);
  }

  /** The NaN that arithmetic gives. */
  public BigInteger quietNaN() {
    return infinity().setBit(fractionBits - 1);
  }

  /** The bits of 2 to the power of {@code exponent}, which must be in the normal range. */
  public BigInteger powerOfTwo(int exponent) {
    return BigInteger.valueOf((long) bias() + exponent).shiftLeft(fractionBits);
  }

  public int bias() {
    return (1 << (exponentBits - 1)) - 1;
  }

  public static Expr isNaN(Expr value) {
    Expr magnitude = magnitude(value);
    BitValue infinity = new BitValue(magnitude.type(), of(value.type()).infinity());
    return magnitude.compare(Condition.SETUGT, value.pool().constant(infinity));
  }

  static Expr isSignaling(Expr value) {
    return isNaN(value).and(value.slice(of(value.type()).fractionBits - 1, 1).not());
  }

  public static Expr isZero(Expr value) {
    return magnitude(value).isEqualTo(0);
  }

  private static Expr magnitude(Expr value) {
    return value.unsigned(value.width() - 1);
  }
}
