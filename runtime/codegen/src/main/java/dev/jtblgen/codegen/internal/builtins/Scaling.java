package dev.jtblgen.codegen.internal.builtins;

import java.util.List;

/** The exact functions that work on exponents: {@code frexp}, {@code ldexp} and {@code fmod}. */
final class Scaling {
  private Scaling() {}

  static Term fraction(Term x) {
    return Unpacked.of(x).mantissa().times(0.5).withSignOf(x).unless(isSpecial(x), x);
  }

  static Term exponent(Term x) {
    return Unpacked.of(x).exponent().plus(1).unless(isSpecial(x), 0);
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

  /** For the exponent of a normal number. */
  static Term powerOfTwo(Term power, Numeric format) {
    return power
        .plus(format.bias())
        .to(format.unsigned())
        .shiftLeft(format.fractionBits())
        .as(format);
  }

  /** Long division of the significands, by as many bits at a step as their word has to spare. */
  static Term remainder(Term x, Term y) {
    Code code = x.code();
    Numeric format = x.type();
    Term isUndefined = x.isFinite().not().or(y.isNaN()).or(y.magnitudeBits().is(0));
    code.returnIf(
        isUndefined.or(x.magnitudeBits().isLess(y.magnitudeBits())),
        x.unless(isUndefined, Double.NaN));

    Unpacked dividend = Unpacked.of(x);
    Unpacked divisor = Unpacked.of(y);
    Term rest =
        code.repeat(
                List.of(dividend.significand(), dividend.exponent().minus(divisor.exponent())),
                state -> {
                  Term step = state.get(1).min(format.exponentBits());
                  return List.of(
                      state.get(0).shiftLeft(step).modulo(divisor.significand()),
                      state.get(1).minus(step));
                },
                state -> state.get(1).isGreater(0))
            .get(0);

    Term shift = rest.leadingZeros().to(Numeric.INT).minus(format.exponentBits());
    Term field = divisor.exponent().minus(shift).plus(format.bias());
    // A subnormal result loses only zeros.
    Term significand = rest.shiftLeft(shift).shiftRight(field.min(1).from(1));
    Term magnitude =
        field.max(1).minus(1).to(rest.type()).shiftLeft(format.fractionBits()).plus(significand);
    return magnitude.unless(rest.is(0), 0).or(x.bits().and(format.signBit())).as(format);
  }

  /** Zero, infinite or not a number. */
  private static Term isSpecial(Term x) {
    return x.magnitudeBits().minus(1).isGreater(x.type().infinityBits() - 2);
  }
}
