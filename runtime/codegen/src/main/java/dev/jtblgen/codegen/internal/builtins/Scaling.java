package dev.jtblgen.codegen.internal.builtins;

/** The exact functions that work on exponents: {@code frexp}, {@code logb} and {@code ldexp}. */
final class Scaling {
  private Scaling() {}

  static Term fraction(Term x) {
    return Unpacked.of(x).mantissa().times(0.5).withSignOf(x).unless(isSpecial(x), x);
  }

  static Term exponent(Term x) {
    return Unpacked.of(x).exponent().plus(1).unless(isSpecial(x), 0);
  }

  /** clang's header defines FP_ILOGB0 as the least int, and FP_ILOGBNAN as the greatest. */
  static Term ilogb(Term x) {
    return Unpacked.of(x)
        .exponent()
        .unless(x.isFinite().not(), Integer.MAX_VALUE)
        .unless(x.magnitudeBits().is(0), Integer.MIN_VALUE);
  }

  static Term logb(Term x) {
    return Unpacked.of(x)
        .exponent()
        .to(x.type())
        .unless(x.isFinite().not(), x.abs())
        .unless(x.magnitudeBits().is(0), Double.NEGATIVE_INFINITY);
  }

  static Term ldexp(Term x, Term power) {
    int range = range(x.type());
    Unpacked parts = Unpacked.of(x);
    Term exponent = parts.exponent().plus(power.within(2 * range)).within(range);
    return scale(parts.mantissa(), exponent).withSignOf(x).unless(isSpecial(x), x);
  }

  /** An exponent at which a number near 1 has overflowed, and at whose negation it is zero. */
  static int range(Numeric format) {
    return format.bias() + format.precision() + 2;
  }

  /** Multiplies a number near 1 by a power of two within the {@link #range}, rounding once. */
  static Term scale(Term x, Term power) {
    Term half = power.shiftRight(1);
    return x.times(powerOfTwo(half, x.type())).times(powerOfTwo(power.minus(half), x.type()));
  }

  /** Two to a power, which must be the exponent of a normal number. */
  static Term powerOfTwo(Term power, Numeric format) {
    return power
        .plus(format.bias())
        .to(format.unsigned())
        .shiftLeft(format.fractionBits())
        .as(format);
  }

  /** Zero, infinite or not a number. */
  private static Term isSpecial(Term x) {
    return x.magnitudeBits().minus(1).isGreater(x.type().infinityBits() - 2);
  }
}
