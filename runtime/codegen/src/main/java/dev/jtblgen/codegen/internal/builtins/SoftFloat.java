package dev.jtblgen.codegen.internal.builtins;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;

/**
 * IEEE 754 arithmetic in one format, from integer operations. It rounds to the nearest number, and
 * has subnormal numbers. Each operation is the body of a function, since special cases return
 * early.
 */
final class SoftFloat {
  /** The bits below a significand that decide how it is rounded. The last is sticky. */
  private static final int GUARD = 3;

  /** A magnitude, whose biased exponent is {@code field} once its leading one is in place. */
  private record Scaled(Term significand, Term field) {
    /** The same value, with the significand shifted left by {@code step} while a test holds. */
    Scaled shiftedWhile(int step, Function<Term, Term> test) {
      List<Term> end =
          field
              .code()
              .whileTrue(
                  List.of(significand, field),
                  it -> test.apply(it.get(0)),
                  it -> List.of(shift(it.get(0), step), it.get(1).minus(step)));
      return new Scaled(end.get(0), end.get(1));
    }
  }

  private final Code code;
  private final Numeric format;
  private final Numeric word;
  private final Numeric exponent;
  private final int fraction;

  /** The exponents are kept in C's {@code int}, which has {@code intBits}, if they fit. */
  SoftFloat(Code code, Numeric format, int intBits) {
    this.code = code;
    this.format = format;
    this.word = format.unsigned();
    this.exponent =
        format.exponentBits() + 3 <= intBits ? Numeric.integer(intBits, true) : Numeric.INT;
    this.fraction = format.fractionBits();
  }

  Term add(Term x, Term y) {
    return code.routine(
        "soft_add",
        List.of(x, y),
        it -> in(it.get(0).code()).sum(it.get(0).bits(), it.get(1).bits()));
  }

  private Term sum(Term x, Term y) {
    Term swaps = magnitude(x).isLess(magnitude(y));
    List<Term> sorted = code.either(swaps, () -> List.of(y, x), () -> List.of(x, y));
    Term large = sorted.get(0);
    Term small = sorted.get(1);
    Term subtracts = x.xor(y).hasSignBit();
    returnIf(isNaN(large), large.or(quietBit()));
    returnIf(magnitude(small).is(infinity()).and(subtracts), nan());
    returnIf(magnitude(large).is(infinity()), large);
    returnIf(magnitude(small).is(0), large.unless(magnitude(large).is(0), x.and(y)));
    Scaled first = unpack(large);
    Scaled second = unpack(small);
    Term aligned =
        shiftRightSticky(second.significand.shiftLeft(GUARD), first.field.minus(second.field));
    Term total = first.significand.shiftLeft(GUARD).plus(aligned.negateIf(subtracts));
    returnIf(total.is(0), total);
    return round(sign(large), new Scaled(total, first.field));
  }

  Term multiply(Term left, Term right) {
    Term x = left.bits();
    Term y = right.bits();
    Term sign = sign(x.xor(y));
    returnIfNaN(x, y);
    Term hasZero = magnitude(x).is(0).or(magnitude(y).is(0));
    Term hasInfinity = magnitude(x).is(infinity()).or(magnitude(y).is(infinity()));
    returnIf(hasInfinity, sign.or(infinity()).unless(hasZero, nan()));
    returnIf(hasZero, sign);
    Scaled first = normal(x);
    Scaled second = normal(y);
    Term product =
        first.significand.to(word.doubled()).times(second.significand.to(word.doubled()));
    Term field = first.field.plus(second.field).minus(format.bias());
    return round(sign, new Scaled(shift(product, GUARD - fraction).to(word), field));
  }

  Term divide(Term left, Term right) {
    Term x = left.bits();
    Term y = right.bits();
    Term sign = sign(x.xor(y));
    returnIfNaN(x, y);
    Term isInfinite = magnitude(x).is(infinity()).or(magnitude(y).is(0));
    Term isZero = magnitude(x).is(0).or(magnitude(y).is(infinity()));
    returnIf(isInfinite, sign.or(infinity()).unless(isZero, nan()));
    returnIf(isZero, sign);
    Scaled dividend = normal(x);
    Scaled divisor = normal(y);
    List<Term> end =
        code.repeat(
            List.of(dividend.significand, x.like(0)),
            it -> {
              Term doubled = it.get(1).shiftLeft(1);
              List<Term> next =
                  code.either(
                      it.get(0).isLess(divisor.significand),
                      () -> List.of(it.get(0), doubled),
                      () -> List.of(it.get(0).minus(divisor.significand), doubled.or(1)));
              return List.of(next.get(0).shiftLeft(1), next.get(1));
            },
            it -> it.get(1).isLess(power(fraction + GUARD)));
    // A quotient below 1 took one more step to fill its bits.
    Term isSmall = dividend.significand.isLess(divisor.significand).to(exponent);
    Term field = dividend.field.minus(divisor.field).minus(isSmall).plus(format.bias());
    return round(sign, new Scaled(withSticky(end.get(1), end.get(0)), field));
  }

  Term squareRoot(Term operand) {
    Term x = operand.bits();
    returnIf(isNaN(x), x.or(quietBit()));
    returnIf(magnitude(x).is(0).or(x.is(infinity())), x);
    returnIf(x.hasSignBit(), nan());
    Scaled number = normal(x);
    Term power = number.field.minus(format.bias());
    Term radicand = number.significand.shiftLeft(GUARD);
    List<Term> end =
        code.repeat(
            List.of(
                radicand.unless(power.hasAnyOf(1), radicand.shiftLeft(1)),
                x.like(0),
                power(fraction + GUARD)),
            it -> {
              Term cost = it.get(1).shiftLeft(1).plus(it.get(2));
              List<Term> next =
                  code.either(
                      it.get(0).isLess(cost),
                      () -> it.subList(0, 2),
                      () -> List.of(it.get(0).minus(cost), it.get(1).or(it.get(2))));
              return List.of(next.get(0).shiftLeft(1), next.get(1), it.get(2).shiftRight(1));
            },
            it -> it.get(2).isGreater(0));
    Term field = power.shiftRight(1).plus(format.bias());
    return round(x.like(0), new Scaled(withSticky(end.get(1), end.get(0)), field));
  }

  /** The one of four terms that stands for how {@code left} compares with {@code right}. */
  Term compare(Term left, Term right, Term less, Term equal, Term greater, Term unordered) {
    Term x = left.bits();
    Term y = right.bits();
    code.returnIf(isNaN(x).or(isNaN(y)), unordered);
    code.returnIf(x.is(y).or(magnitude(x.or(y)).is(0)), equal);
    // Floats are ordered as their bits are, but backward if both are negative.
    Term isLess = x.as(word.signed()).isLess(y.as(word.signed())).xor(x.and(y).hasSignBit());
    return isLess.choose(less, greater);
  }

  Term fromInteger(Term number) {
    returnIf(number.is(0), code.constant(word, 0));
    Term isNegative = number.isLess(0);
    Numeric wide = Numeric.integer(Math.max(number.type().bits(), word.bits()), false);
    Term magnitude = number.negateIf(isNegative).bits().to(wide);
    Term limit = power(wide, word.bits() - 1);
    Scaled narrow =
        new Scaled(magnitude, code.constant(exponent, format.bias() + fraction + GUARD))
            .shiftedWhile(-1, it -> it.isGreater(limit));
    return round(signIf(isNegative), new Scaled(narrow.significand.to(word), narrow.field));
  }

  /** Rounds toward zero. A number that does not fit gives the nearest end of the range. */
  Term toInteger(Term operand, Numeric type) {
    Term x = operand.bits();
    Term isNegative = x.hasSignBit();
    Term least = code.constant(type, type.least());
    Term power = field(x).minus(format.bias());
    code.returnIf(power.isLess(0), least.like(0));
    code.returnIf(
        power.isGreater(type.greatest().bitLength() - 1),
        isNegative.choose(least, least.like(type.greatest())));
    Term significand =
        x.and(mask(fraction))
            .or(power(fraction))
            .to(Numeric.integer(Math.max(type.bits(), word.bits()), false));
    List<Term> whole =
        code.either(
            power.isLess(fraction),
            () -> List.of(significand.shiftRight(power.from(fraction)).to(type)),
            () -> List.of(significand.shiftLeft(power.minus(fraction)).to(type)));
    return whole.get(0).negateIf(isNegative);
  }

  /** Converts a number of the format of {@code source}. */
  Term from(SoftFloat source, Term operand) {
    Term x = operand.bits();
    Term sign = signIf(x.hasSignBit());
    Numeric wide = word.bits() > source.word.bits() ? word : source.word;
    int widening = fraction - source.fraction;
    Term payload = x.and(source.mask(source.fraction)).to(wide);
    Term moved = widening > 0 ? payload.shiftLeft(widening) : payload.shiftRight(-widening);
    returnIf(source.isNaN(x), sign.or(nan()).or(moved.to(word)));
    returnIf(source.magnitude(x).is(source.infinity()), sign.or(infinity()));
    returnIf(source.magnitude(x).is(0), sign);
    Scaled number = source.normal(x);
    Numeric common = exponent.bits() > source.exponent.bits() ? exponent : source.exponent;
    Term field = number.field.to(common).plus(format.bias() - source.format.bias());
    return round(
        sign,
        new Scaled(
            shift(number.significand.to(wide), widening + GUARD).to(word), field.to(exponent)));
  }

  /** The nearest number to a magnitude that is not 0, and whose significand has guard bits. */
  private Term round(Term sign, Scaled number) {
    return code.routine(
            "soft_round_" + format.type(),
            List.of(number.significand, number.field),
            it -> in(it.get(0).code()).rounded(new Scaled(it.get(0), it.get(1))))
        .or(sign)
        .as(format);
  }

  private Term rounded(Scaled given) {
    int top = fraction + GUARD;
    Scaled number =
        given
            .shiftedWhile(-1, it -> it.isGreater(mask(top + 1)))
            .shiftedWhile(Byte.SIZE, it -> it.isLess(power(top + 1 - Byte.SIZE)))
            .shiftedWhile(1, it -> it.isLess(power(top)));
    code.returnIf(number.field.isGreater(2 * format.bias()), infinity());
    List<Term> inRange =
        code.either(
            number.field.isLess(1),
            () ->
                List.of(
                    shiftRightSticky(number.significand, number.field.from(1)),
                    number.field.like(0)),
            () -> List.of(number.significand, number.field.minus(1)));
    Term significand = inRange.get(0);
    Term isOdd = significand.shiftRight(GUARD).and(1);
    Term nearest = significand.plus(isOdd.plus((1 << (GUARD - 1)) - 1)).shiftRight(GUARD);
    // The leading one, and a carry out of the fraction, each add one to the field.
    return inRange.get(1).bits().to(word).shiftLeft(fraction).plus(nearest);
  }

  /** A finite number. If it is subnormal, its leading one is below the hidden bit. */
  private Scaled unpack(Term x) {
    Term field = field(x);
    Term stored = x.and(mask(fraction));
    List<Term> parts =
        code.either(
            field.is(0),
            () -> List.of(stored, field.like(1)),
            () -> List.of(stored.or(power(fraction)), field));
    return new Scaled(parts.get(0), parts.get(1));
  }

  /** A finite number that is not 0, with its leading one at the hidden bit. */
  private Scaled normal(Term x) {
    return unpack(x).shiftedWhile(1, it -> it.isLess(power(fraction)));
  }

  /** Shifts left by a constant, or right with a sticky bit if the constant is negative. */
  private static Term shift(Term x, int left) {
    return left >= 0
        ? x.shiftLeft(left)
        : withSticky(x.shiftRight(-left), x.and(x.like(ones(-left))));
  }

  private Term shiftRightSticky(Term x, Term count) {
    return code.either(
            count.isLess(word.bits()),
            () -> {
              Term kept = x.shiftRight(count);
              return List.of(withSticky(kept, kept.shiftLeft(count).xor(x)));
            },
            () -> List.of(withSticky(x.like(0), x)))
        .get(0);
  }

  private static Term withSticky(Term kept, Term lost) {
    return kept.or(lost.is(0).not().to(kept.type()));
  }

  private void returnIfNaN(Term x, Term y) {
    returnIf(isNaN(x), x.or(quietBit()));
    returnIf(isNaN(y), y.or(quietBit()));
  }

  private void returnIf(Term condition, Term bits) {
    code.returnIf(condition, bits.as(format));
  }

  private SoftFloat in(Code routine) {
    return new SoftFloat(routine, format, exponent.bits());
  }

  private Term field(Term x) {
    return magnitude(x).shiftRight(fraction).to(exponent);
  }

  private Term isNaN(Term x) {
    return magnitude(x).isGreater(infinity());
  }

  private Term magnitude(Term x) {
    return x.and(mask(word.bits() - 1));
  }

  private Term sign(Term x) {
    return x.and(power(word.bits() - 1));
  }

  private Term signIf(Term isNegative) {
    return isNegative.to(word).shiftLeft(word.bits() - 1);
  }

  private Term infinity() {
    return code.constant(word, ones(format.exponentBits()).shiftLeft(fraction));
  }

  private Term quietBit() {
    return power(fraction - 1);
  }

  private Term nan() {
    return infinity().or(quietBit());
  }

  private Term power(int bit) {
    return power(word, bit);
  }

  private Term power(Numeric type, int bit) {
    return code.constant(type, BigInteger.ONE.shiftLeft(bit));
  }

  private Term mask(int bits) {
    return code.constant(word, ones(bits));
  }

  private static BigInteger ones(int count) {
    return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
  }
}
