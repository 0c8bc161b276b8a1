package dev.jtblgen.verify.internal.solver;

import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A polynomial over numbered integer variables.
 *
 * @param terms the coefficient, never 0, of each product of variables, which are in order
 */
record Polynomial(Map<List<Integer>, BigInteger> terms) {
  static final Polynomial ZERO = new Polynomial(Map.of());

  static Polynomial constant(BigInteger value) {
    return withoutZeros(new LinkedHashMap<>(Map.of(List.of(), value)));
  }

  static Polynomial variable(int number) {
    return new Polynomial(Map.of(List.of(number), BigInteger.ONE));
  }

  Polynomial plus(Polynomial other) {
    Map<List<Integer>, BigInteger> sum = new LinkedHashMap<>(terms);
    other.terms.forEach((product, factor) -> sum.merge(product, factor, BigInteger::add));
    return withoutZeros(sum);
  }

  Polynomial minus(Polynomial other) {
    return plus(other.map(BigInteger::negate));
  }

  Polynomial times(Polynomial other) {
    Map<List<Integer>, BigInteger> sum = new LinkedHashMap<>();
    terms.forEach(
        (left, first) ->
            other.terms.forEach(
                (right, second) ->
                    sum.merge(
                        Stream.concat(left.stream(), right.stream()).sorted().toList(),
                        first.multiply(second),
                        BigInteger::add)));
    return withoutZeros(sum);
  }

  Polynomial shiftLeft(int bits) {
    return map(factor -> factor.shiftLeft(bits));
  }

  /** The polynomial that has a function of each coefficient. */
  Polynomial map(UnaryOperator<BigInteger> function) {
    Map<List<Integer>, BigInteger> changed = new LinkedHashMap<>(terms);
    changed.replaceAll((product, factor) -> function.apply(factor));
    return withoutZeros(changed);
  }

  boolean isMultipleOf(BigInteger number) {
    return terms.values().stream().allMatch(factor -> factor.mod(number).signum() == 0);
  }

  private static Polynomial withoutZeros(Map<List<Integer>, BigInteger> terms) {
    terms.values().removeIf(factor -> factor.signum() == 0);
    return new Polynomial(Collections.unmodifiableMap(terms));
  }
}
