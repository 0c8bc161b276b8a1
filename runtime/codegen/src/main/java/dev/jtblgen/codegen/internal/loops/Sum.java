package dev.jtblgen.codegen.internal.loops;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A constant plus multiples of products of values, in arithmetic that wraps. An address has its
 * base as one of the terms.
 *
 * @param terms the coefficient of each product, none of them zero
 */
record Sum(Type.Int type, Map<List<Value>, Long> terms, long constant) {
  static Sum of(Type.Int type, long constant) {
    return new Sum(type, Map.of(), wrap(type, constant));
  }

  static Sum of(Type.Int type, Value value) {
    return value instanceof Constant.Int number
        ? of(type, number.signedLong())
        : new Sum(type, Map.of(List.of(value), 1L), 0);
  }

  private static long wrap(Type.Int type, long value) {
    int unused = Long.SIZE - type.bits();
    return value << unused >> unused;
  }

  boolean isConstant() {
    return terms.isEmpty();
  }

  Sum withoutConstant() {
    return new Sum(type, terms, 0);
  }

  /** The terms whose first factor passes a test, and no constant. */
  Sum only(Predicate<Value> test) {
    Map<List<Value>, Long> some = new LinkedHashMap<>(terms);
    some.keySet().removeIf(factors -> !test.test(factors.get(0)));
    return new Sum(type, some, 0);
  }

  /** The pointer among the terms, if this is an address. */
  @Nullable Value base() {
    for (List<Value> factors : terms.keySet()) {
      if (factors.get(0).type() instanceof Type.Pointer) {
        return factors.get(0);
      }
    }
    return null;
  }

  Sum plus(long number) {
    return new Sum(type, terms, wrap(type, constant + number));
  }

  Sum plus(Sum other) {
    Map<List<Value>, Long> all = new LinkedHashMap<>(terms);
    other.terms.forEach((factors, coefficient) -> add(all, factors, coefficient));
    return new Sum(type, all, wrap(type, constant + other.constant));
  }

  Sum minus(Sum other) {
    return plus(other.times(-1));
  }

  Sum times(long number) {
    Map<List<Value>, Long> all = new LinkedHashMap<>();
    terms.forEach((factors, coefficient) -> add(all, factors, coefficient * number));
    return new Sum(type, all, wrap(type, constant * number));
  }

  Sum times(Value factor) {
    if (factor instanceof Constant.Int number) {
      return times(number.signedLong());
    }
    Map<List<Value>, Long> all = new LinkedHashMap<>();
    terms.forEach(
        (factors, coefficient) ->
            all.put(Stream.concat(factors.stream(), Stream.of(factor)).toList(), coefficient));
    add(all, List.of(factor), constant);
    return new Sum(type, all, 0);
  }

  private void add(Map<List<Value>, Long> all, List<Value> factors, long coefficient) {
    long total = wrap(type, all.getOrDefault(factors, 0L) + coefficient);
    if (total == 0) {
      all.remove(factors);
    } else {
      all.put(factors, total);
    }
  }

  /** The sum with the first factor of each term replaced. */
  Sum substitute(Function<Value, Sum> replacement) {
    Sum result = of(type, constant);
    for (Map.Entry<List<Value>, Long> term : terms.entrySet()) {
      Sum product = replacement.apply(term.getKey().get(0)).times(term.getValue());
      for (Value factor : term.getKey().subList(1, term.getKey().size())) {
        product = product.times(factor);
      }
      result = result.plus(product);
    }
    return result;
  }

  /** About how many instructions {@link #build} makes. */
  int cost() {
    int cost = constant == 0 && !isConstant() ? -1 : 0;
    for (Map.Entry<List<Value>, Long> term : terms.entrySet()) {
      cost += term.getKey().size() + (Math.abs(term.getValue()) == 1 ? 0 : 1);
    }
    return cost;
  }

  /** Computes the sum, with no flag that promises anything. */
  Value build(IrBuilder builder) {
    Value base = base();
    Value total = null;
    List<List<Value>> products = new ArrayList<>(terms.keySet());
    products.sort(Comparator.comparing(factors -> requireNonNull(terms.get(factors)) < 0));
    long left = constant;
    for (List<Value> factors : products) {
      long coefficient = requireNonNull(terms.get(factors));
      Value product = factors.get(0);
      if (product.type() instanceof Type.Pointer) {
        continue;
      }
      for (Value factor : factors.subList(1, factors.size())) {
        product = builder.binary(Opcode.MUL, product, factor);
      }
      if (Math.abs(coefficient) != 1) {
        product = builder.binary(Opcode.MUL, product, Constant.Int.of(type, Math.abs(coefficient)));
      }
      if (total == null && coefficient < 0) {
        total = Constant.Int.of(type, left);
        left = 0;
      }
      total =
          total == null
              ? product
              : builder.binary(coefficient < 0 ? Opcode.SUB : Opcode.ADD, total, product);
    }
    if (base != null) {
      total = total == null ? base : add(builder, base, total);
    }
    Value rest = Constant.Int.of(type, left);
    return total == null ? rest : add(builder, total, rest);
  }

  /** Adds to an integer, or to an address in bytes. */
  static Value add(IrBuilder builder, Value value, Value amount) {
    if (amount instanceof Constant.Int number && number.isZero()) {
      return value;
    }
    return value.type() instanceof Type.Pointer
        ? builder.getElementPointer(Type.I8, value, amount)
        : builder.binary(Opcode.ADD, value, amount);
  }
}
