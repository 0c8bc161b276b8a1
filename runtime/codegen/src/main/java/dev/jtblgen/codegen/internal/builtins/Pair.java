package dev.jtblgen.codegen.internal.builtins;

import java.util.List;

/**
 * A double-word (double-double) number: the sum of two floats, the second far smaller, for nearly
 * twice the precision. It needs neither a fused multiply-add nor a correctly rounded division.
 */
record Pair(Term high, Term low) {
  /** The first two of a list. */
  static Pair of(List<Term> terms) {
    return new Pair(terms.get(0), terms.get(1));
  }

  static Pair of(Term x) {
    return new Pair(x, x.like(0));
  }

  /** A constant, in the format of another term. */
  static Pair constant(Real value, Term model) {
    int precision = model.type().precision();
    double[] pieces = value.pieces(precision, precision);
    return new Pair(model.like(pieces[0]), model.like(pieces[1]));
  }

  /** An int, exactly. A single float cannot hold every int. */
  static Pair ofInt(Term n, Numeric format) {
    return sum(n.and(~0xFFL).to(format), n.and(0xFF).to(format));
  }

  /** The exact sum (Knuth's two-sum). */
  static Pair sum(Term x, Term y) {
    Term sum = x.plus(y);
    Term fromY = sum.minus(x);
    return new Pair(sum, x.minus(sum.minus(fromY)).plus(y.minus(fromY)));
  }

  /** The exact sum, if {@code large} is zero or no smaller than {@code small} (Dekker's). */
  static Pair orderedSum(Term large, Term small) {
    Term sum = large.plus(small);
    return new Pair(sum, small.minus(sum.minus(large)));
  }

  /** The product and its rounding error, from the products of halves. */
  static Pair product(Term x, Term y) {
    Term product = x.times(y);
    Pair a = split(x);
    Pair b = split(y);
    Term error = a.high.times(b.high).minus(product).plus(a.high.times(b.low));
    return new Pair(product, error.plus(a.low.times(b.high)).plus(a.low.times(b.low)));
  }

  /**
   * Splits a significand in halves with a mask, because Veltkamp's multiplication could overflow.
   */
  private static Pair split(Term x) {
    Term high = x.bits().and(-1L << ((x.type().precision() + 1) / 2)).as(x.type());
    return new Pair(high, x.minus(high));
  }

  Pair plus(Pair other) {
    Pair sum = sum(high, other.high);
    return orderedSum(sum.high, sum.low.plus(low.plus(other.low)));
  }

  Pair plus(Term other) {
    Pair sum = sum(high, other);
    return orderedSum(sum.high, sum.low.plus(low));
  }

  Pair times(Pair other) {
    Pair product = product(high, other.high);
    Term cross = high.times(other.low).plus(low.times(other.high));
    return new Pair(product.high, product.low.plus(cross));
  }

  Pair times(Term other) {
    Pair product = product(high, other);
    return new Pair(product.high, product.low.plus(low.times(other)));
  }

  Pair times(Real constant) {
    return times(constant(constant, high));
  }

  /**
   * A product that falls back to one word near underflow, where a device may flush the partial
   * products to zero.
   */
  Pair timesAtAnySize(Real constant) {
    Numeric format = high.type();
    Term isTiny = high.abs().isLess(Math.scalb(1.0, 3 * format.precision() - format.bias()));
    Pair factor = constant(constant, high);
    return times(factor).unless(isTiny, of(high.times(factor.high)));
  }

  /** Multiplies by a power of two. */
  Pair scale(Term factor) {
    return new Pair(high.times(factor), low.times(factor));
  }

  Pair over(Pair divisor) {
    Term quotient = high.over(divisor.high);
    Pair back = divisor.times(quotient);
    return new Pair(quotient, high.minus(back.high).minus(back.low).plus(low).over(divisor.high));
  }

  Pair unless(Term condition, Pair replacement) {
    return new Pair(
        high.unless(condition, replacement.high), low.unless(condition, replacement.low));
  }

  Pair negateIf(Term condition) {
    return new Pair(high.negateIf(condition), low.negateIf(condition));
  }

  Term round() {
    return high.plus(low);
  }
}
