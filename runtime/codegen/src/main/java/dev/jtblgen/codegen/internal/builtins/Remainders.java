package dev.jtblgen.codegen.internal.builtins;

import java.util.List;

/** Exact remainders, by long division of the significands. */
final class Remainders {
  /** OpenCL's {@code remquo} gives the last seven bits of the quotient. */
  private static final int QUOTIENT_MASK = 0x7F;

  private Remainders() {}

  /** The low bits of a quotient, and what is left of the dividend. */
  private record Division(Term quotient, Term rest) {}

  /** {@code fmod}, whose quotient is rounded toward zero. */
  static Term truncated(Term x, Term y) {
    Term isUndefined = isUndefined(x, y);
    x.code()
        .returnIf(
            isUndefined.or(x.magnitudeBits().isLess(y.magnitudeBits())),
            x.unless(isUndefined, Double.NaN));
    Unpacked divisor = Unpacked.of(y);
    Term rest = divide(Unpacked.of(x), divisor, 0).rest();
    return pack(rest, divisor.exponent(), x);
  }

  /** IEEE's {@code remainder}, whose quotient is rounded to nearest, and to even on a tie. */
  static Term nearest(Term x, Term y) {
    Term rest = divideToNearest(x, y, x.unless(isUndefined(x, y), Double.NaN)).rest();
    Term signed = rest.as(rest.type().signed());
    Term sign = x.bits().xor(rest).as(x.type());
    return pack(signed.abs(), Unpacked.of(y).exponent().minus(1), sign);
  }

  /** The last bits of the quotient of {@link #nearest}, with its sign, in the format of x. */
  static Term quotient(Term x, Term y) {
    Term low = divideToNearest(x, y, x.like(0)).quotient().and(QUOTIENT_MASK);
    return low.negateIf(x.bits().xor(y.bits()).hasSignBit()).to(x.type());
  }

  private static Term isUndefined(Term x, Term y) {
    return x.isFinite().not().or(y.isNaN()).or(y.magnitudeBits().is(0));
  }

  /**
   * The rest may be negative, and counts in halves of the divisor's last place. The routine returns
   * {@code early} if there is nothing to divide.
   */
  private static Division divideToNearest(Term x, Term y, Term early) {
    Unpacked dividend = Unpacked.of(x);
    Unpacked divisor = Unpacked.of(y);
    Term isSmall = dividend.exponent().plus(1).isLess(divisor.exponent());
    x.code()
        .returnIf(
            isUndefined(x, y).or(y.isInfinite()).or(x.magnitudeBits().is(0)).or(isSmall), early);
    Division down = divide(dividend, divisor, 1);
    Term half = divisor.significand();
    Term goesUp = down.rest().plus(down.quotient().and(1).to(half.type())).isGreater(half);
    return new Division(
        down.quotient().plus(goesUp.to(Numeric.INT)),
        down.rest().unless(goesUp, down.rest().minus(half.shiftLeft(1))));
  }

  /**
   * Takes as many bits at a step as the word has to spare. The rest has {@code extra} places below
   * the divisor's last.
   */
  private static Division divide(Unpacked dividend, Unpacked divisor, int extra) {
    Term modulus = divisor.significand().shiftLeft(extra);
    Term distance = dividend.exponent().minus(divisor.exponent()).plus(extra);
    List<Term> last =
        modulus
            .code()
            .repeat(
                List.of(distance.like(0), dividend.significand(), distance),
                state -> {
                  Term step = state.get(2).min(divisor.format().exponentBits() - extra);
                  Term shifted = state.get(1).shiftLeft(step);
                  Term digit = shifted.over(modulus);
                  return List.of(
                      state.get(0).shiftLeft(step).plus(digit.to(Numeric.INT)),
                      shifted.minus(digit.times(modulus)),
                      state.get(2).minus(step));
                },
                state -> state.get(2).isGreater(0));
    return new Division(last.get(0), last.get(1));
  }

  /**
   * Normalizes a significand into a float. {@code exponent} is that of the position of the hidden
   * bit, and the result takes the sign of {@code sign}.
   */
  private static Term pack(Term rest, Term exponent, Term sign) {
    Numeric format = sign.type();
    Term shift = rest.leadingZeros().to(Numeric.INT).minus(format.exponentBits());
    Term field = exponent.minus(shift).plus(format.bias());
    // A subnormal result loses only zeros.
    Term significand = rest.shiftLeft(shift).shiftRight(field.min(1).from(1));
    Term magnitude =
        field.max(1).minus(1).to(rest.type()).shiftLeft(format.fractionBits()).plus(significand);
    return magnitude.unless(rest.is(0), 0).or(sign.bits().and(format.signBit())).as(format);
  }
}
