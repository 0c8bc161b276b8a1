package dev.jtblgen.codegen.internal.builtins;

import java.util.List;

/** Lengths of vectors. A power of two keeps the squares from overflowing and from vanishing. */
final class Norms {
  private Norms() {}

  static Term dot(List<Term> p, List<Term> q) {
    return Code.zip(List.of(p, q), in -> in.get(0).times(in.get(1))).stream()
        .reduce(Term::plus)
        .orElseThrow();
  }

  static Term fastLength(List<Term> p) {
    return dot(p, p).apply("sqrt");
  }

  static Term length(List<Term> p) {
    Term largest = largest(p);
    return fastLength(scale(p, factor(largest, 1))).times(factor(largest, -1));
  }

  /** Unlike a length, this is infinite even if the other side is a NaN. */
  static Term hypot(Term x, Term y) {
    return length(List.of(x, y))
        .unless(x.isInfinite().or(y.isInfinite()), Double.POSITIVE_INFINITY);
  }

  static List<Term> fastNormalize(List<Term> p) {
    return divide(p, fastLength(p));
  }

  static List<Term> normalize(List<Term> vector) {
    List<Term> p = withoutInfinities(vector);
    Term factor = factor(largest(p), 1);
    Term length = fastLength(scale(p, factor));
    // Scaling down comes last, or a small lane would vanish before it is divided.
    return scale(divide(scale(p, factor.max(1)), length), factor.min(1));
  }

  /** Beside an infinite lane, which counts as 1, a finite one counts as 0. */
  private static List<Term> withoutInfinities(List<Term> p) {
    Term largest = largest(p);
    Term weight = largest.like(1).unless(largest.isInfinite(), 0);
    return p.stream()
        .map(lane -> lane.times(weight).unless(lane.isInfinite(), lane.like(1).withSignOf(lane)))
        .toList();
  }

  /** A zero vector stays as it is. */
  private static List<Term> divide(List<Term> p, Term length) {
    Term divisor = length.unless(length.is(0), 1);
    return p.stream().map(lane -> lane.over(divisor)).toList();
  }

  private static Term largest(List<Term> p) {
    return p.stream().map(Term::abs).reduce(Term::max).orElseThrow();
  }

  /**
   * The power of two that scales the largest lane into the middle of the range. A direction of -1
   * gives the inverse.
   */
  private static Term factor(Term largest, int direction) {
    int limit = largest.type().bias() * 3 / 8;
    return largest
        .like(1)
        .unless(largest.isGreater(Math.scalb(1.0, limit)), Math.scalb(1.0, -2 * limit * direction))
        .unless(largest.isLess(Math.scalb(1.0, -limit)), Math.scalb(1.0, 2 * limit * direction));
  }

  private static List<Term> scale(List<Term> p, Term factor) {
    return p.stream().map(lane -> lane.times(factor)).toList();
  }
}
