package dev.jtblgen.codegen.internal.builtins;

import java.util.List;

/**
 * {@code erf} and {@code erfc}. For x from 0 on, (1 + 2x) e^(x^2) erfc x stays between 1 and 1.3,
 * and is close to a polynomial in (x - c) / (x + c), as Shepherd and Laframboise observed.
 */
final class ErrorFunctions {
  /**
   * The coefficients, the constant first, interpolate that function at Chebyshev's nodes for x up
   * to {@code limit}, where {@code erfc} has vanished. They were computed with 60 digits, for the
   * least degree whose error is below a quarter of the format's unit roundoff.
   */
  private record Fit(double center, double limit, List<Double> coefficients) {}

  private static final Fit FLOAT =
      new Fit(
          2,
          11,
          List.of(
              1.2769784,
              -0.0927639,
              -0.16603152,
              0.1640531,
              -0.05420321,
              -0.008042482,
              0.008631818,
              0.0012626634,
              -0.0012490767,
              -0.00035006198,
              3.2929787e-05));

  private static final Fit DOUBLE =
      new Fit(
          4,
          28,
          List.of(
              1.2329951186255526,
              -0.1396211168405629,
              0.01537965210262074,
              0.06809705425473732,
              -0.10103906603635213,
              0.09373283499679412,
              -0.06633036581152939,
              0.03716751556249286,
              -0.016197734059115006,
              0.005031969755895426,
              -0.00075777334141333,
              -0.00019925550755614952,
              0.000150622243948303,
              -2.4403169244974074e-05,
              -1.1224789135154701e-05,
              5.7178872846321855e-06,
              3.0135049944875397e-07,
              -8.351619688696847e-07,
              6.270727157198311e-08,
              1.1534943745754157e-07,
              -7.71541861441783e-09,
              -1.3670989863347383e-08,
              -1.8206098680308682e-09));

  /** The slope of {@code erf} at zero is 2 over the root of pi. */
  private static final double SLOPE_ABOVE_ONE = 0.1283791670955126;

  private static final double SLOPE = 1 + SLOPE_ABOVE_ONE;

  private ErrorFunctions() {}

  /**
   * Below 1, the Taylor series. Its first coefficient is split, so that x itself is not rounded.
   */
  static Term erf(Term x) {
    Term a = x.abs();
    List<Term> result =
        x.code()
            .either(
                a.isLess(1),
                () -> List.of(nearZero(x)),
                () -> List.of(ScalarMath.apply("erfc", List.of(a)).from(1).withSignOf(x)));
    return result.get(0);
  }

  private static Term nearZero(Term x) {
    Term square = x.times(x);
    Term series =
        Series.sum(
            square, 1, n -> -SLOPE * Series.sign(n) / (Series.factorial(n + 1) * (2 * n + 3)));
    Term excess = series.times(square).plus(SLOPE_ABOVE_ONE);
    // Near underflow, a device might flush the lesser term.
    return x.plus(x.times(excess)).unless(Series.isTiny(x), x.times(SLOPE));
  }

  static Term erfc(Term x) {
    Fit fit = x.type().equals(Numeric.FLOAT) ? FLOAT : DOUBLE;
    Term a = x.abs().min(fit.limit());
    Term t = a.minus(fit.center()).over(a.plus(fit.center()));
    List<Double> coefficients = fit.coefficients();
    Term scaled = Series.polynomial(t, coefficients.size() - 1, coefficients::get);
    Term tail =
        Exponentials.exp(Pair.product(a, a.negate())).times(scaled.over(a.times(2).plus(1)));
    return tail.unless(x.hasSignBit(), tail.from(2))
        .unless(Series.isTiny(x), x.times(SLOPE).from(1))
        .unless(x.isNaN(), x);
  }
}
