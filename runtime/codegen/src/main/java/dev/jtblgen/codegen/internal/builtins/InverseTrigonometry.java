package dev.jtblgen.codegen.internal.builtins;

import dev.jtblgen.ir.Predicate;
import java.util.function.Function;

/** The inverse circular functions, all as the angle of a point. */
final class InverseTrigonometry {
  /** Up to here the series is used as it is. */
  private static final double NEAR_ZERO = 0.375;

  private static final double NEAR_ONE = 0.75;

  private InverseTrigonometry() {}

  /** The root of 1 - x^2. Near 1, the rounding of the square would be most of the difference. */
  static Term otherSide(Term x) {
    Pair square = Pair.product(x, x);
    Pair difference = Pair.orderedSum(x.like(1), square.high().negate());
    Term gap = x.abs().from(1);
    return difference
        .high()
        .plus(difference.low().minus(square.low()))
        .unless(gap.isLess(1.0 / 16), gap.times(2).minus(gap.times(gap)))
        .apply("sqrt");
  }

  static Term atan2(Term y, Term x) {
    return angle(y, x, Real.HALF_PI, InverseTrigonometry::firstOctant);
  }

  static Term atan2pi(Term y, Term x) {
    return angle(
        y, x, Real.ratio(1, 2), slope -> firstOctant(slope).timesAtAnySize(Real.PI.reciprocal()));
  }

  /**
   * The angle of the point (x, y). {@code rightAngle} sets the unit, and {@code ofSlope} gives the
   * arctangent in that unit for slopes from 0 to 1.
   */
  private static Term angle(Term y, Term x, Real rightAngle, Function<Term, Pair> ofSlope) {
    Term width = x.abs();
    Term height = y.abs();
    Term isSteep = height.isGreater(width);
    Term slope =
        isSteep
            .choose(width, height)
            .over(isSteep.choose(height, width))
            // Equal sides may both be infinite, or both zero.
            .unless(height.is(width), 1)
            .unless(height.is(0), 0);
    Term isLeft = x.hasSignBit();
    Term quarters = x.like(0).unless(isLeft, 2).unless(isSteep, 1);
    return Pair.constant(rightAngle, x)
        .scale(quarters)
        .plus(ofSlope.apply(slope).negateIf(isSteep.xor(isLeft)))
        .high()
        .withSignOf(y)
        .unless(x.compare(Predicate.FCMP_UNO, y), Double.NaN);
  }

  /** atan t = atan c + atan((t - c) / (1 + t c)), where c is 0, 1/2 or 1. */
  private static Pair firstOctant(Term t) {
    Term isSmall = t.isLess(NEAR_ZERO);
    Term isLarge = t.isGreater(NEAR_ONE);
    Term center = t.like(0.5).unless(isLarge, 1);
    Term u = t.minus(center).over(t.times(center).plus(1)).unless(isSmall, t);
    Term square = u.times(u);
    Term series = Series.sum(square, NEAR_ZERO * NEAR_ZERO, n -> -Series.sign(n) / (2 * n + 3));
    Pair base =
        Pair.constant(Real.ATAN_HALF, t)
            .unless(isLarge, Pair.constant(Real.HALF_PI, t).scale(t.like(0.5)))
            .unless(isSmall, Pair.of(t.like(0)));
    Pair head = Pair.orderedSum(base.high(), u);
    return new Pair(head.high(), head.low().plus(base.low()).plus(square.times(u).times(series)));
  }
}
