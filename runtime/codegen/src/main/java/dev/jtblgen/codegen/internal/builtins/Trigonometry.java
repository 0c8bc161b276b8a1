package dev.jtblgen.codegen.internal.builtins;

/** The sine, cosine and tangent, from the series of the first two near zero. */
final class Trigonometry {
  private static final double MAX_SQUARE = 0.62;

  private Trigonometry() {}

  static Term sin(Term x) {
    Angle angle = reduce(x);
    return odd(sine(angle.quarters(), angle.rest()), x);
  }

  static Term cos(Term x) {
    Angle angle = reduce(x);
    return sine(angle.quarters().plus(1), angle.rest());
  }

  static Term tan(Term x) {
    return odd(tangent(reduce(x)), x);
  }

  /** A zero has the sign of x. */
  static Term sinpi(Term x) {
    Angle angle = reduceHalfTurns(x);
    Term sine = sine(angle.quarters(), angle.rest());
    return sine.unless(sine.is(0), 0).negateIf(x.hasSignBit());
  }

  /** A zero is positive. */
  static Term cospi(Term x) {
    Angle angle = reduceHalfTurns(x);
    Term cosine = sine(angle.quarters().plus(1), angle.rest());
    return cosine.unless(cosine.is(0), 0);
  }

  /** At its zeros and poles, the function is positive in the first half of each turn. */
  static Term tanpi(Term x) {
    Angle angle = reduceHalfTurns(x);
    Term exact =
        x.like(0)
            .unless(angle.quarters().hasAnyOf(1), Double.POSITIVE_INFINITY)
            .negateIf(angle.quarters().hasAnyOf(2));
    Term rest = angle.rest().high();
    return tangent(angle)
        .unless(Series.isTiny(x), angle.rest().round())
        .unless(rest.is(0), exact)
        .negateIf(x.hasSignBit());
  }

  private static Term tangent(Angle angle) {
    Pair sine = sineNearZero(angle.rest());
    Pair cosine = cosineNearZero(angle.rest());
    Term isOdd = angle.quarters().hasAnyOf(1);
    Pair quotient = sine.unless(isOdd, cosine).over(cosine.unless(isOdd, sine));
    return quotient.round().negateIf(isOdd);
  }

  private static Angle reduce(Term x) {
    x.code().returnIf(x.isFinite().not(), x.like(Double.NaN));
    return Angle.of(x.abs());
  }

  private static Angle reduceHalfTurns(Term x) {
    x.code().returnIf(x.isFinite().not(), x.like(Double.NaN));
    return Angle.ofHalfTurns(x.abs());
  }

  /** An odd function at x, from its value at the magnitude of x. */
  private static Term odd(Term value, Term x) {
    return value.negateIf(x.hasSignBit()).unless(Series.isTiny(x), x);
  }

  private static Term sine(Term quarters, Pair rest) {
    return quarters
        .hasAnyOf(1)
        .choose(cosineNearZero(rest).high(), sineNearZero(rest).high())
        .negateIf(quarters.hasAnyOf(2));
  }

  private static Pair sineNearZero(Pair angle) {
    Term r = angle.high();
    Term square = r.times(r);
    Term series =
        Series.sum(square, MAX_SQUARE, n -> -Series.sign(n) / Series.factorial(2 * n + 3));
    Term correction = angle.low().times(square.times(0.5).from(1));
    return Pair.orderedSum(r, square.times(r).times(series).plus(correction));
  }

  private static Pair cosineNearZero(Pair angle) {
    Term r = angle.high();
    Term square = r.times(r);
    Term series = Series.sum(square, MAX_SQUARE, n -> Series.sign(n) / Series.factorial(2 * n + 4));
    Pair head = Pair.orderedSum(r.like(1), square.times(-0.5));
    Term tail = square.times(square).times(series).minus(r.times(angle.low()));
    return Pair.orderedSum(head.high(), head.low().plus(tail));
  }
}
