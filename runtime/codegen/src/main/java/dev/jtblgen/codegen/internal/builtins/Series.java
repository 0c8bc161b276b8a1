package dev.jtblgen.codegen.internal.builtins;

import java.util.function.IntToDoubleFunction;

/** Taylor series, cut where their terms no longer matter. */
final class Series {
  /** How far below the last bit of the sum's first term a term may be dropped. */
  private static final int GUARD_BITS = 1;

  private Series() {}

  /** The sum of {@code coefficient(n) * x^n} from zero on, where {@code abs(x) <= limit}. */
  static Term sum(Term x, double limit, IntToDoubleFunction coefficient) {
    double negligible =
        Math.scalb(Math.abs(coefficient.applyAsDouble(0)), -x.type().precision() - GUARD_BITS);
    int degree = 0;
    for (double power = limit;
        Math.abs(coefficient.applyAsDouble(degree + 1)) * power > negligible;
        power *= limit) {
      degree++;
    }
    return polynomial(x, degree, coefficient);
  }

  /** By Horner's rule. */
  static Term polynomial(Term x, int degree, IntToDoubleFunction coefficient) {
    Term sum = x.like(coefficient.applyAsDouble(degree));
    for (int n = degree - 1; n >= 0; n--) {
      sum = sum.times(x).plus(coefficient.applyAsDouble(n));
    }
    return sum;
  }

  static double factorial(int n) {
    return n < 2 ? 1 : n * factorial(n - 1);
  }

  /** Minus one to the {@code n}. */
  static double sign(int n) {
    return n % 2 == 0 ? 1 : -1;
  }

  /**
   * Whether {@code x * x} is too small to change 1, so that an odd function such as the sine gives
   * x.
   */
  static Term isTiny(Term x) {
    return x.abs().isLess(Math.scalb(1.0, -x.type().precision() / 2 - 1));
  }
}
