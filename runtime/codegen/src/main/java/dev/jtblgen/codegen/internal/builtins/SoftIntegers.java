package dev.jtblgen.codegen.internal.builtins;

import java.util.List;
import java.util.function.BiFunction;

/** Products, quotients and shifts from sums and constant shifts, which never call a routine. */
final class SoftIntegers {
  private SoftIntegers() {}

  static Term multiply(Term left, Term right) {
    Code code = left.code();
    return code.whileTrue(
            List.of(left.bits().like(0), left.bits(), right.bits()),
            it -> it.get(2).isGreater(0),
            it -> {
              List<Term> sum =
                  code.either(
                      it.get(2).hasAnyOf(1),
                      () -> List.of(it.get(0).plus(it.get(1))),
                      () -> it.subList(0, 1));
              return List.of(sum.get(0), it.get(1).shiftLeft(1), it.get(2).shiftRight(1));
            })
        .get(0);
  }

  /** The quotient and the remainder. It takes two steps for each bit of the quotient. */
  static List<Term> divide(Term dividend, Term divisor) {
    if (dividend.type().isSigned()) {
      List<Term> results = divide(dividend.abs(), divisor.abs());
      return List.of(
          results.get(0).negateIf(dividend.xor(divisor).hasSignBit()),
          results.get(1).negateIf(dividend.hasSignBit()));
    }
    Code code = dividend.code();
    Term half = dividend.shiftRight(1);
    // Written so that a divisor of 0 ends the loop.
    List<Term> top =
        code.whileTrue(
            List.of(divisor, divisor.like(1)),
            it -> it.get(0).minus(1).isLess(half),
            it -> List.of(it.get(0).shiftLeft(1), it.get(1).shiftLeft(1)));
    return code.repeat(
            List.of(dividend.like(0), dividend, top.get(0), top.get(1)),
            it -> {
              List<Term> next =
                  code.either(
                      it.get(1).isLess(it.get(2)),
                      () -> it.subList(0, 2),
                      () -> List.of(it.get(0).or(it.get(3)), it.get(1).minus(it.get(2))));
              return List.of(
                  next.get(0), next.get(1), it.get(2).shiftRight(1), it.get(3).shiftRight(1));
            },
            it -> it.get(3).isGreater(0))
        .subList(0, 2);
  }

  /** Does a constant shift for each bit of the count. */
  static Term shift(Term value, Term count, BiFunction<Term, Integer, Term> byConstant) {
    Term result = value;
    for (int bit = Integer.highestOneBit(value.type().bits() - 1); bit > 0; bit /= 2) {
      Term before = result;
      int amount = bit;
      result =
          value
              .code()
              .either(
                  count.hasAnyOf(bit),
                  () -> List.of(byConstant.apply(before, amount)),
                  () -> List.of(before))
              .get(0);
    }
    return result;
  }
}
