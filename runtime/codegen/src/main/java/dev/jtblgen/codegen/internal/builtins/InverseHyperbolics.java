package dev.jtblgen.codegen.internal.builtins;

import java.util.List;

/** The inverse hyperbolic functions, as {@code log1p} of a sum in which nothing cancels. */
final class InverseHyperbolics {
  private InverseHyperbolics() {}

  static Term asinh(Term x) {
    Term a = x.abs();
    Term square = a.times(a);
    return logarithm(a.plus(square.over(square.plus(1).apply("sqrt").plus(1))), a)
        .withSignOf(x)
        .unless(Series.isTiny(x), x);
  }

  static Term acosh(Term x) {
    Term t = x.minus(1);
    return logarithm(t.plus(t.times(t).plus(t.times(2)).apply("sqrt")), x)
        .unless(x.isLess(1), Double.NaN);
  }

  static Term atanh(Term x) {
    Term a = x.abs();
    Term twice = a.times(2);
    Term isSmall = a.isLess(0.5);
    // Below a half, 1 - a is inexact, so only the lesser part of 2a / (1 - a) is divided.
    Term quotient = twice.unless(isSmall, twice.times(a)).over(a.from(1));
    return log1p(quotient.unless(isSmall, twice.plus(quotient)))
        .times(0.5)
        .withSignOf(x)
        .unless(a.isGreater(1), Double.NaN)
        .unless(Series.isTiny(x), x);
  }

  /** ln(1 + excess). For a large x, whose square might overflow, that is ln x + ln 2. */
  private static Term logarithm(Term excess, Term x) {
    Term isLarge = x.isGreater(Math.scalb(1.0, x.type().precision()));
    return log1p(excess.unless(isLarge, x)).plus(x.like(0).unless(isLarge, StrictMath.log(2)));
  }

  private static Term log1p(Term x) {
    return ScalarMath.apply("log1p", List.of(x));
  }
}
