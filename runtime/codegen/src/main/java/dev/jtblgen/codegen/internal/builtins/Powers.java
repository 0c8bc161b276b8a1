package dev.jtblgen.codegen.internal.builtins;

import dev.jtblgen.ir.Predicate;
import java.util.List;

/** Powers, as e^(y ln x) with the exponent in a {@link Pair}. */
final class Powers {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  private Powers() {}

  static Term pow(Term x, Term y) {
    // Beyond this, any base but 1 overflows or vanishes.
    double limit = Math.scalb(1.0, x.type().precision() + x.type().exponentBits());
    Term magnitude = ofMagnitude(x, Logarithms.precise(x).times(y.within(limit)), y.isLess(0));
    Term isWhole = y.isWhole();
    Term isOdd = isWhole.and(y.times(0.5).isWhole().not());
    Term isComplex = x.isLess(0).and(x.isFinite()).and(isWhole.not());
    return magnitude
        .negateIf(isOdd.and(x.hasSignBit()))
        .unless(isComplex.or(x.compare(Predicate.FCMP_UNO, y)), Double.NaN)
        .unless(y.is(0).or(x.is(1)), 1);
  }

  static Term pown(Term x, Term n) {
    Pair y = Pair.ofInt(n, x.type());
    return ofMagnitude(x, Logarithms.precise(x).times(y), n.isLess(0))
        .negateIf(n.hasAnyOf(1).and(x.hasSignBit()))
        .unless(x.isNaN(), x)
        .unless(n.is(0), 1);
  }

  static Term rootn(Term x, Term n) {
    Term isOdd = n.hasAnyOf(1);
    return ofMagnitude(x, Logarithms.precise(x).over(Pair.ofInt(n, x.type())), n.isLess(0))
        .negateIf(isOdd.and(x.hasSignBit()))
        .unless(x.isNaN().or(n.is(0)).or(x.isLess(0).and(isOdd.not())), Double.NaN);
  }

  /** Unlike {@code pow}, this gives a NaN wherever y ln x is undefined. */
  static Term powr(Term x, Term y) {
    Term isIndeterminate = y.is(0).and(x.is(0).or(x.isInfinite())).or(x.is(1).and(y.isInfinite()));
    return ScalarMath.apply("pow", List.of(x.abs(), y))
        .unless(isIndeterminate.or(x.isLess(0)).or(x.compare(Predicate.FCMP_UNO, y)), Double.NaN);
  }

  static Term cbrt(Term x) {
    return Exponentials.exp(Logarithms.precise(x).times(Real.ratio(1, 3)))
        .withSignOf(x)
        .unless(x.is(0).or(x.isFinite().not()), x);
  }

  private static Term ofMagnitude(Term x, Pair exponent, Term isNegativePower) {
    return Exponentials.exp(exponent)
        .unless(x.is(0), x.like(0).unless(isNegativePower, INFINITY))
        .unless(x.isInfinite(), x.like(INFINITY).unless(isNegativePower, 0));
  }
}
