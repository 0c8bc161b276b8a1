package dev.jtblgen.verify.internal.solver;

import static dev.jtblgen.verify.internal.solver.BitEncoding.call;
import static dev.jtblgen.verify.internal.solver.BitEncoding.ite;
import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Constraints on polynomials over natural numbers, as linear arithmetic. A product of variables is
 * taken for one more variable, so the system has every true solution and may have others.
 */
final class LinearSystem {
  /** A polynomial whose value is from 0 to {@code most}. */
  record Natural(Polynomial value, BigInteger most) {
    static Natural of(BigInteger number) {
      return new Natural(Polynomial.constant(number), number);
    }

    Natural plus(Natural other) {
      return new Natural(value.plus(other.value), most.add(other.most));
    }

    Natural shiftLeft(int bits) {
      return new Natural(value.shiftLeft(bits), most.shiftLeft(bits));
    }

    /** The same number, with a tighter upper bound. */
    Natural atMost(BigInteger limit) {
      return new Natural(value, most.min(limit));
    }
  }

  /** The bits of a number from some place up, and those below. */
  record Parts(Natural high, Natural low) {}

  private record Cut(Polynomial value, int bits) {}

  private final StringBuilder script = new StringBuilder("(set-logic QF_LIA)\n");
  private final List<BigInteger> limits = new ArrayList<>();
  private final Map<List<Integer>, String> products = new HashMap<>();
  private final Map<Cut, Natural> remainders = new HashMap<>();

  String script() {
    return script.toString();
  }

  static BigInteger ones(int bits) {
    return ONE.shiftLeft(bits).subtract(ONE);
  }

  Natural variable(BigInteger most) {
    limits.add(most);
    Natural variable = new Natural(Polynomial.variable(limits.size() - 1), most);
    text(variable.value);
    return variable;
  }

  /** A new variable that equals a term of SMT-LIB. */
  Natural define(String term, BigInteger most) {
    Natural variable = variable(most);
    require(call("=", text(variable.value), term));
    return variable;
  }

  void require(String truth) {
    script.append(call("assert", truth)).append('\n');
  }

  private Natural bounded(Natural number) {
    require(call("<=", "0", text(number.value), number.most.toString()));
    return number;
  }

  Natural product(Natural left, Natural right) {
    return bounded(new Natural(left.value.times(right.value), left.most.multiply(right.most)));
  }

  Parts cut(Natural number, int bits) {
    if (number.most.bitLength() <= bits) {
      return new Parts(Natural.of(ZERO), number);
    }
    // The remainder depends only on the low bits of the coefficients, so equal ones share a carry.
    Polynomial rest = number.value.map(factor -> factor.and(ones(bits)));
    Natural low = new Natural(rest, greatest(rest));
    if (low.most.bitLength() > bits) {
      low = remainders.computeIfAbsent(new Cut(rest, bits), this::remainder);
    }
    Polynomial high = number.value.minus(low.value).map(factor -> factor.shiftRight(bits));
    return new Parts(new Natural(high, number.most.shiftRight(bits).min(greatest(high))), low);
  }

  /** Takes the coefficients that are nearest to 0, so that the carry has few values. */
  private Natural remainder(Cut cut) {
    BigInteger modulus = ONE.shiftLeft(cut.bits);
    Polynomial small =
        cut.value.map(it -> it.shiftLeft(1).compareTo(modulus) > 0 ? it.subtract(modulus) : it);
    BigInteger least = greatest(Polynomial.ZERO.minus(small)).negate();
    Polynomial raised = small.minus(Polynomial.constant(least.andNot(ones(cut.bits))));
    Natural carry = variable(greatest(raised).shiftRight(cut.bits));
    return bounded(new Natural(raised.minus(carry.value.shiftLeft(cut.bits)), ones(cut.bits)));
  }

  private BigInteger greatest(Polynomial value) {
    BigInteger sum = ZERO;
    for (Map.Entry<List<Integer>, BigInteger> term : value.terms().entrySet()) {
      sum = sum.add(term.getValue().max(ZERO).multiply(greatest(term.getKey())));
    }
    return sum;
  }

  private BigInteger greatest(List<Integer> product) {
    return product.stream().map(limits::get).reduce(ONE, BigInteger::multiply);
  }

  String text(Polynomial value) {
    StringBuilder sum = new StringBuilder("(+ 0 0");
    value
        .terms()
        .forEach(
            (product, factor) -> {
              String number = factor.signum() < 0 ? "(- " + factor.negate() + ")" : "" + factor;
              sum.append(' ').append(product.isEmpty() ? number : call("*", number, name(product)));
            });
    return sum + ")";
  }

  private String name(List<Integer> product) {
    String name = products.get(product);
    if (name != null) {
      return name;
    }
    name = "n" + products.size();
    products.put(product, name);
    script.append("(declare-const " + name + " Int)");
    require(call("<=", "0", name, greatest(product).toString()));
    // A product with a single bit is linear after all.
    for (int at = 0; at < product.size() && product.size() > 1; at++) {
      if (limits.get(product.get(at)).equals(ONE)) {
        List<Integer> others = new ArrayList<>(product);
        String isSet = call("=", name(List.of(others.remove(at))), "1");
        require(call("=", name, ite(isSet, name(others), "0")));
        break;
      }
    }
    return name;
  }
}
