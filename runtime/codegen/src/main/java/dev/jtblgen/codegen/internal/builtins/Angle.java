package dev.jtblgen.codegen.internal.builtins;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An angle after range reduction: a number of quarter turns, correct modulo 4, and a remainder of
 * at most about an eighth of a turn. The remainder keeps its precision however close the angle is
 * to a multiple of pi/2.
 */
record Angle(Term quarters, Pair rest) {
  /** How many words of 2/pi the significand is multiplied by. */
  private static final int WINDOW = 3;

  /** Reduces a finite number that is not negative. */
  static Angle of(Term x) {
    int quotientBits = x.type().equals(Numeric.FLOAT) ? 10 : 20;
    List<Term> terms =
        x.code()
            .either(
                x.isLess(1 << quotientBits),
                () -> bySubtraction(x, quotientBits).terms(),
                () -> byMultiplication(x).terms());
    return new Angle(terms.get(0), new Pair(terms.get(1), terms.get(2)));
  }

  /** Reduces pi times a finite number that is not negative. Only the last product is inexact. */
  static Angle ofHalfTurns(Term x) {
    Term withinTurn = x.minus(x.times(0.5).apply("floor").times(2));
    Term k = withinTurn.times(2).apply("rint");
    return new Angle(
        k.to(Numeric.INT), Pair.of(withinTurn.minus(k.times(0.5))).timesAtAnySize(Real.PI));
  }

  private List<Term> terms() {
    return List.of(quarters, rest.high(), rest.low());
  }

  /** Takes pi/2 away in pieces whose products with the quotient are exact (Cody and Waite). */
  private static Angle bySubtraction(Term x, int quotientBits) {
    int width = x.type().precision() - quotientBits;
    double[] pieces = Real.HALF_PI.pieces(width, width, width, x.type().precision());
    Term k = x.times(2 / Math.PI).apply("rint");
    Pair first = Pair.sum(x.minus(k.times(pieces[0])), k.times(-pieces[1]));
    Pair second = Pair.sum(first.high(), k.times(-pieces[2]));
    Term low = first.low().plus(second.low()).minus(k.times(pieces[3]));
    return new Angle(k.to(Numeric.INT), Pair.orderedSum(second.high(), low));
  }

  /**
   * Multiplies by 2/pi in integers (Payne and Hanek). The bits of 2/pi that would give whole turns
   * are skipped, so the product has two bits before its point.
   */
  private static Angle byMultiplication(Term x) {
    Numeric format = x.type();
    int bits = format.bits();
    Unpacked parts = Unpacked.of(x);
    Term significand = parts.significand();
    List<Term> window = window(parts);
    Term carry = IntegerBuiltins.highProduct(significand, window.get(2));
    Term middle = IntegerBuiltins.wideProduct(significand, window.get(1));
    Term top = significand.times(window.get(0)).to(middle.type()).shiftLeft(bits);
    Term product = top.plus(middle).plus(carry.to(middle.type()));

    // Read as signed, the fraction is the distance from the nearest quarter turn.
    Term fraction = product.shiftLeft(2).as(product.type().signed());
    Term quarters =
        product.shiftRight(2 * bits - 2).to(Numeric.INT).plus(fraction.isLess(0).to(Numeric.INT));
    return new Angle(quarters, toPair(fraction, format).times(Real.HALF_PI));
  }

  /** Converts a fraction of two words in three pieces, each of which the format holds exactly. */
  private static Pair toPair(Term fraction, Numeric format) {
    int bits = fraction.type().bits();
    int width = (bits + 2) / 3;
    List<Term> pieces = new ArrayList<>();
    for (int start = 0; start < bits; start += width) {
      Term piece = fraction.shiftRight(start).to(format.signed());
      piece = start + width < bits ? piece.and((1L << width) - 1) : piece;
      pieces.add(piece.to(format).times(Math.scalb(1.0, start - bits)));
    }
    return Pair.sum(pieces.get(2), pieces.get(1)).plus(pieces.get(0));
  }

  /**
   * The words of 2/pi that matter at an exponent. Each bit of their index chooses between
   * constants, so the module needs no table in memory.
   */
  private static List<Term> window(Unpacked parts) {
    Numeric format = parts.format();
    int bits = format.bits();
    // A word of zeros comes first, for the numbers whose last bit is worth less than 4.
    int offset = bits - format.fractionBits() - 2;
    Term skipped = parts.exponent().plus(offset);
    int lastStart = (format.bias() + offset) / bits;
    int count = lastStart + WINDOW + 1;
    BigInteger digits = Real.twoOverPi((count - 1) * bits);
    List<Term> words = new ArrayList<>();
    for (int index = count - 1; index >= 0; index--) {
      words.add(parts.significand().like(digits.shiftRight(index * bits)));
    }
    for (int step = Integer.highestOneBit(lastStart); step > 0; step /= 2) {
      Term skips = skipped.hasAnyOf((long) step * bits);
      for (int index = 0; index < WINDOW + step && index + step < count; index++) {
        words.set(index, words.get(index).unless(skips, words.get(index + step)));
      }
    }
    Term shift = skipped.and(bits - 1).to(format.unsigned());
    return IntStream.range(0, WINDOW)
        .mapToObj(at -> shift.code().intrinsic("fshl", words.get(at), words.get(at + 1), shift))
        .toList();
  }
}
