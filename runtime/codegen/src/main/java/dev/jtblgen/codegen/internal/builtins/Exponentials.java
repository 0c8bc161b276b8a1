package dev.jtblgen.codegen.internal.builtins;

/** Exponential and hyperbolic functions, from e^x = 2^k e^r with r within half of ln 2. */
final class Exponentials {
  private static final double LN_2 = StrictMath.log(2);
  private static final double MAX_REST = 0.35;

  private Exponentials() {}

  /** {@code mantissa * 2^power}. */
  private record Scaled(Pair mantissa, Term power) {
    Term round() {
      return Scaling.scale(mantissa.round(), power);
    }

    Term half() {
      return Scaling.scale(mantissa.round(), power.minus(1));
    }

    /** The value minus 1. The power of two must be a normal number. */
    Term minusOne() {
      Term factor = Scaling.powerOfTwo(power, mantissa.high().type());
      return mantissa.scale(factor).plus(factor.like(-1)).high();
    }
  }

  static Term exp(Term x) {
    return exp(Pair.of(x)).unless(x.isNaN(), x);
  }

  /** For any argument but a NaN. */
  static Term exp(Pair x) {
    return evaluate(x).round();
  }

  static Term inBase(Real logarithm, Term x) {
    Term bounded = x.within(Scaling.range(x.type()));
    return exp(Pair.constant(logarithm, x).times(bounded)).unless(x.isNaN(), x);
  }

  static Term expm1(Term x) {
    double limit = saturation(x);
    Scaled power = evaluate(Pair.of(x.max(-limit)));
    Term isLinear = x.abs().isLess(Math.scalb(1.0, -x.type().precision()));
    return power
        .minusOne()
        .unless(x.isGreater(limit), power.round())
        .unless(isLinear.or(x.isNaN()), x);
  }

  /** With m = e^x - 1, twice the result is m + m / (m + 1), in which nothing cancels. */
  static Term sinh(Term x) {
    Term magnitude = x.abs();
    Scaled power = evaluate(Pair.of(magnitude));
    Term m = power.minusOne();
    return m.plus(m.over(m.plus(1)))
        .times(0.5)
        .unless(magnitude.isGreater(saturation(x) / 2), power.half())
        .withSignOf(x)
        .unless(Series.isTiny(x).or(x.isNaN()), x);
  }

  static Term cosh(Term x) {
    Term half = evaluate(Pair.of(x.abs())).half();
    return half.plus(x.like(0.25).over(half)).unless(x.isNaN(), x);
  }

  static Term tanh(Term x) {
    Term m = evaluate(Pair.of(x.abs().times(2).min(saturation(x)))).minusOne();
    return Pair.of(m)
        .over(Pair.sum(m, m.like(2)))
        .round()
        .withSignOf(x)
        .unless(Series.isTiny(x).or(x.isNaN()), x);
  }

  /** The argument above which adding 1 no longer changes e^x. */
  private static double saturation(Term x) {
    return (x.type().precision() + 4) * LN_2;
  }

  private static Scaled evaluate(Pair argument) {
    Numeric format = argument.high().type();
    Term x = argument.high().within(Scaling.range(format) * LN_2);
    Term low = x.is(argument.high()).choose(argument.low(), x.like(0));
    Term k = x.times(1 / LN_2).apply("rint");
    // The first piece is short enough for its product with k to be exact.
    double[] ln2 = Real.LN_2.pieces(format.precision() - format.exponentBits(), format.precision());
    Pair rest = Pair.sum(x.minus(k.times(ln2[0])), low.minus(k.times(ln2[1])));

    Term r = rest.high();
    Term tail = r.times(r).times(Series.sum(r, MAX_REST, n -> 1 / Series.factorial(n + 2)));
    Pair linear = Pair.orderedSum(r.like(1), r);
    Term correction = linear.low().plus(rest.low().times(linear.high()));
    return new Scaled(new Pair(linear.high(), tail.plus(correction)), k.to(Numeric.INT));
  }
}
