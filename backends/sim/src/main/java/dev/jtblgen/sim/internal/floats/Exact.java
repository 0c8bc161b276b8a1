package dev.jtblgen.sim.internal.floats;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * The exact result of an operation, described well enough to round it any way.
 *
 * @param nearest the nearest double
 * @param excess the sign of the exact result minus {@code nearest}
 */
public record Exact(double nearest, int excess) {
  /** {@code a * b + c}; the rounding decides only the sign of a sum that cancels. */
  public static Exact fma(double a, double b, double c, Rounding rounding) {
    double nearest = Math.fma(a, b, c);
    if (!Double.isFinite(a) || !Double.isFinite(b) || !Double.isFinite(c)) {
      return new Exact(nearest, 0);
    }
    BigDecimal exact = new BigDecimal(a).multiply(new BigDecimal(b)).add(new BigDecimal(c));
    if (exact.signum() == 0 && rounding == Rounding.DOWN) {
      return new Exact(-Math.fma(-a, b, -c), 0);
    }
    return of(nearest, exact);
  }

  public static Exact product(double a, double b) {
    return fma(a, b, -0.0, Rounding.NEAREST);
  }

  public static Exact quotient(double a, double b) {
    double nearest = a / b;
    if (!Double.isFinite(a) || !Double.isFinite(b) || b == 0) {
      return new Exact(nearest, 0);
    }
    if (Double.isInfinite(nearest)) {
      return overflow(nearest);
    }
    int order = new BigDecimal(a).compareTo(new BigDecimal(nearest).multiply(new BigDecimal(b)));
    return new Exact(nearest, b < 0 ? -order : order);
  }

  public static Exact root(double a) {
    double nearest = Math.sqrt(a);
    return new Exact(
        nearest,
        Double.isFinite(nearest) ? new BigDecimal(a).compareTo(new BigDecimal(nearest).pow(2)) : 0);
  }

  public static Exact integer(long value, boolean signed) {
    if (value >>> 53 == 0 || (signed && value >> 53 == -1)) {
      return new Exact((double) value, 0);
    }
    BigInteger exact = new BigInteger(signed ? Long.toString(value) : Long.toUnsignedString(value));
    return of(exact.doubleValue(), new BigDecimal(exact));
  }

  private static Exact of(double nearest, BigDecimal exact) {
    return Double.isInfinite(nearest)
        ? overflow(nearest)
        : new Exact(nearest, exact.compareTo(new BigDecimal(nearest)));
  }

  private static Exact overflow(double infinity) {
    return new Exact(infinity, infinity > 0 ? -1 : 1);
  }

  /** The double on the other side of the exact result. */
  double neighbour() {
    return excess > 0 ? Math.nextUp(nearest) : Math.nextDown(nearest);
  }
}
