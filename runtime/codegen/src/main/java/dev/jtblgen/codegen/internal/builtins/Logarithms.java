package dev.jtblgen.codegen.internal.builtins;

/**
 * Logarithms, from x = 2^k m with m within a factor of the root of 2 from 1. With s = (m - 1) / (m
 * + 1), ln m is 2 (s + s^3/3 + s^5/5 + ...).
 */
final class Logarithms {
  private static final double MAX_SQUARE = 0.0295;

  private Logarithms() {}

  static Term log(Term x) {
    return withSpecialCases(evaluate(x, false).high(), x);
  }

  static Term inBase(Real logarithm, Term x) {
    return withSpecialCases(evaluate(x, false).times(logarithm.reciprocal()).round(), x);
  }

  /** The rounding error of 1 + x is added back through the first two terms of the series. */
  static Term log1p(Term x) {
    Pair sum = Pair.sum(x.like(1), x);
    Term lost = sum.low().over(sum.high());
    Term correction = lost.minus(lost.times(lost).times(0.5));
    Term result = evaluate(sum.high(), false).plus(correction).high();
    return withSpecialCases(result, sum.high()).unless(x.is(0), x);
  }

  /**
   * The logarithm of a finite number's magnitude, with extra precision for {@code pow}, whose large
   * exponents magnify any error.
   */
  static Pair precise(Term x) {
    return evaluate(x, true);
  }

  private static Term withSpecialCases(Term result, Term x) {
    return result
        .unless(x.isFinite().not(), x)
        .unless(x.isLess(0), Double.NaN)
        .unless(x.is(0), Double.NEGATIVE_INFINITY);
  }

  private static Pair evaluate(Term x, boolean isPrecise) {
    Numeric format = x.type();
    Unpacked parts = Unpacked.of(x);
    Term mantissa = parts.mantissa();
    Term isLarge = mantissa.isGreater(Math.sqrt(2));
    Term m = mantissa.unless(isLarge, mantissa.times(0.5));
    Term k = parts.exponent().plus(isLarge.to(Numeric.INT)).to(format);

    Pair s = Pair.of(m.minus(1)).over(Pair.orderedSum(m.like(1), m));
    Pair halfLog = isPrecise ? s.plus(preciseTail(s)) : s.plus(tail(s.high()));
    // The first piece is short enough for its product with k to be exact.
    int width = format.precision() - format.exponentBits();
    double[] ln2 = Real.LN_2.pieces(width, format.precision());
    return Pair.orderedSum(k.times(ln2[0]), k.times(ln2[1])).plus(halfLog.scale(m.like(2)));
  }

  private static Term tail(Term s) {
    Term square = s.times(s);
    return square.times(s).times(Series.sum(square, MAX_SQUARE, n -> 1.0 / (2 * n + 3)));
  }

  private static Pair preciseTail(Pair s) {
    Pair square = s.times(s);
    Term z = square.round();
    Term rest = z.times(Series.sum(z, MAX_SQUARE, n -> 1.0 / (2 * n + 5)));
    return square.times(s).times(Pair.constant(Real.ratio(1, 3), z).plus(rest));
  }
}
