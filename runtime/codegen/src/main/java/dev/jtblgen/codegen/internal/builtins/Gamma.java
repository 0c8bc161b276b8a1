package dev.jtblgen.codegen.internal.builtins;

import java.util.List;

/**
 * The gamma function and its logarithm. Both come from the logarithm as a {@link Pair}: Stirling's
 * series far from zero, and elsewhere the Taylor series at 2 and the recurrence.
 */
final class Gamma {
  private static final Real ONE_MINUS_EULER =
      Real.decimal("0.4227843350984671393934879099175975689578");

  /** Half the logarithm of 2 pi, less a half. */
  private static final Real STIRLING = Real.decimal("0.4189385332046727417803297364056176398614");

  /** From here on, Stirling's series reaches the precision of a double before it diverges. */
  private static final int FAR = 10;

  /** Here the function has overflowed in every format. */
  private static final int OVERFLOW = 200;

  private static final int ZETA_TERMS = 128;
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  private Gamma() {}

  static Term lgamma(Term x) {
    x.code().returnIf(x.isFinite().not().or(isPole(x)), x.like(INFINITY).unless(x.isNaN(), x));
    Term result = logarithm(x).high();
    // An overflow leaves a pair as NaNs.
    return result.unless(result.isNaN(), INFINITY).unless(result.is(0), 0);
  }

  static Term tgamma(Term x) {
    x.code()
        .returnIf(
            x.isNaN().or(isPole(x)),
            x.like(Double.NaN).unless(x.is(0), x.like(INFINITY).withSignOf(x)));
    return Exponentials.exp(logarithm(x.min(OVERFLOW))).negateIf(isNegative(x));
  }

  /** The sign of the gamma function, as an int. OpenCL wants 0 at a pole. */
  static Term sign(Term x) {
    return x.code().constant(Numeric.INT, 1).unless(isNegative(x), -1).unless(isPole(x), 0);
  }

  private static Term isPole(Term x) {
    return x.isWhole().and(x.isGreater(0).not());
  }

  private static Term isNegative(Term x) {
    return x.isLess(0).and(x.apply("floor").times(0.5).isWhole().not());
  }

  /** Either method gives the function's magnitude as e^exponent times or over a factor. */
  private record Factored(Pair exponent, Pair factor) {
    List<Term> terms() {
      return List.of(exponent.high(), exponent.low(), factor.high(), factor.low());
    }
  }

  /** The logarithm of the magnitude of gamma, at a finite number that is not a pole. */
  private static Pair logarithm(Term x) {
    List<Term> terms =
        x.code().either(x.abs().isLess(FAR), () -> near(x).terms(), () -> far(x).terms());
    Term isTiny = x.abs().isLess(Math.scalb(1.0, -x.type().precision() - 2));
    // The factor is then x alone, whose products could underflow.
    Term factor = terms.get(2).unless(isTiny, x);
    Term correction = terms.get(3).over(factor).unless(isTiny, 0);
    Term divides = x.isLess(2);
    return Pair.of(terms).plus(Logarithms.precise(factor).plus(correction).negateIf(divides));
  }

  /**
   * With t the distance of x from the nearest integer, the factor is the product of the numbers t +
   * k that lie between x and 2 + t.
   */
  private static Factored near(Term x) {
    Term whole = x.apply("rint");
    Term t = x.minus(whole);
    Term series = Series.sum(t, 0.5, n -> Series.sign(n) * zetaAboveOne(n + 2) / (n + 2));
    Pair exponent = Pair.constant(ONE_MINUS_EULER, x).plus(series.times(t)).times(t);
    Term end = whole.max(2);
    List<Term> product =
        x.code()
            .repeat(
                List.of(x.like(1), x.like(0), whole.min(2)),
                state -> {
                  Term k = state.get(2);
                  Pair factor = Pair.orderedSum(k, t).unless(k.is(end), Pair.of(x.like(1)));
                  Pair next = Pair.of(state).times(factor);
                  return List.of(next.high(), next.low(), k.plus(1));
                },
                state -> state.get(2).isLess(end));
    return new Factored(exponent, Pair.of(product));
  }

  /**
   * The correction of Stirling's formula is odd, so by the reflection formula the same expression
   * holds for a negative x, if it is divided by 2 sin(pi x).
   */
  private static Factored far(Term x) {
    Term inverse = x.reciprocal();
    Term series = Series.sum(inverse.times(inverse), 1.0 / (FAR * FAR), Gamma::stirlingCoefficient);
    Pair exponent =
        Logarithms.precise(x)
            .plus(x.like(-1))
            .times(Pair.orderedSum(x, x.like(-0.5)))
            .plus(Pair.constant(STIRLING, x).plus(series.times(inverse)));
    Term sine = ScalarMath.apply("sinpi", List.of(x));
    return new Factored(exponent, Pair.of(x.like(1).unless(x.isLess(0), sine.times(2))));
  }

  /** B(2k) / (2k (2k - 1)) for k = n + 1, with Bernoulli's number written by zeta(2k). */
  private static double stirlingCoefficient(int n) {
    double zeta = 1 + zetaAboveOne(2 * n + 2);
    return Series.sign(n)
        * 2
        * Series.factorial(2 * n)
        * zeta
        / StrictMath.pow(2 * Math.PI, 2 * n + 2);
  }

  /** zeta(s) - 1. The sum's tail is by the formula of Euler and Maclaurin. */
  private static double zetaAboveOne(int s) {
    double n = ZETA_TERMS;
    double sum =
        StrictMath.pow(n, -s)
            * (n / (s - 1) + 0.5 + s / (12 * n) - s * (s + 1.0) * (s + 2) / (720 * n * n * n));
    for (int k = ZETA_TERMS - 1; k > 1; k--) {
      sum += StrictMath.pow(k, -s);
    }
    return sum;
  }
}
