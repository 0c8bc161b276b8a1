package dev.jtblgen.verify.internal.solver;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.NumberSet;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes expressions exactly, in SMT-LIB's theory of bit vectors. Every value is a bit vector, even
 * a truth value or a float.
 */
final class BitEncoding {
  private BitEncoding() {}

  /**
   * A script that is satisfiable exactly if {@code truth} can hold.
   *
   * @throws UndecidedException if an operation has no encoding
   */
  static String script(Expr truth) {
    return script(truth, Expr::isUnknown);
  }

  /**
   * A script in which each {@linkplain #isCostly costly} operation may be any function of its
   * operands. It is satisfiable if {@code truth} can hold, and maybe otherwise too.
   */
  static String relaxedScript(Expr truth) {
    return script(truth, part -> part.isUnknown() || isCostly(part));
  }

  /** Whether an operation is slow to solve exactly. Most proofs do not need its exact meaning. */
  static boolean isCostly(Expr expr) {
    return expr.head() instanceof Expr.Member
        || FloatEncoding.needsTheory(expr)
        || IntegerEncoding.isHardOnBits(expr);
  }

  private static String script(Expr truth, Predicate<Expr> isOpen) {
    List<Expr> parts = Expr.partsOf(List.of(truth));
    boolean hasFloats = parts.stream().filter(isOpen.negate()).anyMatch(FloatEncoding::needsTheory);
    StringBuilder text = new StringBuilder(hasFloats ? "" : "(set-logic QF_BV)\n");
    StringBuilder bindings = new StringBuilder();
    int depth = 0;
    for (Expr part : parts) {
      if (isOpen.test(part)) {
        text.append("(declare-const " + name(part) + " (_ BitVec " + part.width() + "))\n");
      } else if (part.constant().isEmpty()) {
        bindings.append("(let ((" + name(part) + " " + definition(part) + "))\n");
        depth++;
      }
    }
    text.append("(assert ").append(bindings).append("(and true " + isSet(name(truth)));
    appendCongruences(parts.stream().filter(isOpen).toList(), text);
    return text.append(")".repeat(depth + 2)).append('\n').toString();
  }

  /** A function, such as a memory, gives equal values for equal operands. */
  private static void appendCongruences(List<Expr> open, StringBuilder text) {
    for (int at = 0; at < open.size(); at++) {
      Expr one = open.get(at);
      for (Expr other : open.subList(0, one.operands().isEmpty() ? 0 : at)) {
        if (other.head().equals(one.head()) && signature(other).equals(signature(one))) {
          String isSame = call("=", name(one), name(other));
          text.append(call("=>", areEqual(one.operands(), other.operands()), isSame));
          if (one.head() instanceof Expr.Apply apply && apply.operation().isCommutative()) {
            List<Expr> swapped = new ArrayList<>(one.operands());
            Collections.swap(swapped, 0, 1);
            text.append(call("=>", areEqual(swapped, other.operands()), isSame));
          }
        }
      }
    }
  }

  private static List<ValueType> signature(Expr expr) {
    return Stream.concat(Stream.of(expr), expr.operands().stream()).map(Expr::type).toList();
  }

  private static String areEqual(List<Expr> some, List<Expr> others) {
    return IntStream.range(0, some.size())
        .mapToObj(at -> call("=", name(some.get(at)), name(others.get(at))))
        .collect(joining(" ", "(and true ", ")"));
  }

  static String name(Expr expr) {
    return expr.constant()
        .map(value -> number(value.bits(), expr.width()))
        .orElseGet(() -> "e" + expr.id());
  }

  static String definition(Expr expr) {
    if (expr.head() instanceof Expr.Member member) {
      return bit(isMember(name(expr.operand(0)), member.numbers()));
    }
    Operation operation = ((Expr.Apply) expr.head()).operation();
    return FloatEncoding.isNeededFor(expr)
        ? FloatEncoding.of(operation, expr)
        : ofIntegers(operation, expr);
  }

  private static String ofIntegers(Operation operation, Expr expr) {
    Expr left = expr.operand(0);
    Expr right = expr.operand(Math.min(1, expr.operands().size() - 1));
    String a = name(left);
    String b = name(right);
    int width = left.width();
    String signBit = number(BigInteger.ONE.shiftLeft(width - 1), width);
    return switch (operation) {
      case ADD -> call("bvadd", a, b);
      case SUB -> call("bvsub", a, b);
      case MUL -> call("bvmul", a, b);
      case SDIV -> call("bvsdiv", a, b);
      case SREM -> call("bvsrem", a, b);
      case UDIV -> call("bvudiv", a, b);
      case UREM -> call("bvurem", a, b);
      case AND -> call("bvand", a, b);
      case OR -> call("bvor", a, b);
      case XOR -> call("bvxor", a, b);
      case MULHS, MULHU -> {
        boolean isSigned = operation == Operation.MULHS;
        String product = call("bvmul", extend(a, width, isSigned), extend(b, width, isSigned));
        yield slice(product, width, width);
      }
      case SHL -> shift("bvshl", left, right);
      case SRL -> shift("bvlshr", left, right);
      case SRA -> shift("bvashr", left, right);
      case ROTL, ROTR -> funnel(operation == Operation.ROTL, a, a, right, width);
      case FSHL, FSHR -> funnel(operation == Operation.FSHL, a, b, expr.operand(2), width);
      case SMAX -> ite(call("bvslt", a, b), b, a);
      case SMIN -> ite(call("bvslt", a, b), a, b);
      case UMAX -> ite(call("bvult", a, b), b, a);
      case UMIN -> ite(call("bvult", a, b), a, b);
      case UADDSAT ->
          ite(call("bvult", call("bvadd", a, b), a), number(-1, width), call("bvadd", a, b));
      case USUBSAT -> ite(call("bvult", a, b), number(0, width), call("bvsub", a, b));
      case SADDSAT, SSUBSAT -> {
        String name = operation == Operation.SADDSAT ? "bvadd" : "bvsub";
        String exact = call(name, extend(a, 1, true), extend(b, 1, true));
        String limit = ite(isSet(slice(exact, width, 1)), signBit, call("bvnot", signBit));
        yield ite(call("=", exact, extend(call(name, a, b), 1, true)), call(name, a, b), limit);
      }
      case ABS -> ite(call("bvslt", a, number(0, width)), call("bvneg", a), a);
      case BITREVERSE -> concat(width, at -> slice(a, at, 1));
      case BSWAP -> {
        if (width % Byte.SIZE != 0) {
          throw new UndecidedException("bswap needs whole bytes");
        }
        yield concat(width / Byte.SIZE, at -> slice(a, at * Byte.SIZE, Byte.SIZE));
      }
      case CTLZ -> firstSet(width, at -> slice(a, width - 1 - at, 1));
      case CTTZ -> firstSet(width, at -> slice(a, at, 1));
      case CTPOP -> resize(count(a, 0, width), bitLength(width), width);
      case BITCAST, TRUNCATE, ZERO_EXTEND -> resize(a, width, expr.width());
      case SIGN_EXTEND -> extend(a, expr.width() - width, true);
      case BUILD_PAIR -> {
        List<Expr> highFirst = new ArrayList<>(expr.operands());
        Collections.reverse(highFirst);
        yield concat(highFirst.size(), at -> name(highFirst.get(at)));
      }
      case SELECT -> ite(isSet(a), b, name(expr.operand(2)));
      case SETCC -> {
        String less = conditionOf(expr).isSigned() ? "bvslt" : "bvult";
        yield bit(
            comparison(
                expr,
                (x, y) -> call(less, name(x), name(y)),
                (x, y) -> call("=", name(x), name(y))));
      }
      case FABS -> call("bvand", a, call("bvnot", signBit));
      case FNEG -> call("bvxor", a, signBit);
      case FCOPYSIGN -> call("concat", slice(b, right.width() - 1, 1), slice(a, 0, width - 1));
      default -> throw new UndecidedException("the solver has no encoding of " + operation);
    };
  }

  static Condition conditionOf(Expr comparison) {
    BitValue code = comparison.operand(2).constant().orElseThrow();
    return Arrays.stream(Condition.values())
        .filter(each -> each.asValue().equals(code))
        .findFirst()
        .orElseThrow();
  }

  /**
   * Writes every comparison of two values with the same two tests, below and equal, so that the
   * solver need not relate different comparisons.
   */
  static String comparison(
      Expr expr, BiFunction<Expr, Expr, String> isBelow, BiFunction<Expr, Expr, String> areEqual) {
    boolean isSwapped = expr.operand(0).id() > expr.operand(1).id();
    Expr first = expr.operand(isSwapped ? 1 : 0);
    Expr second = expr.operand(isSwapped ? 0 : 1);
    Condition condition = isSwapped ? conditionOf(expr).swapped() : conditionOf(expr);
    return ite(
        areEqual.apply(first, second),
        String.valueOf(condition.holdsFor(0)),
        ite(
            isBelow.apply(first, second),
            String.valueOf(condition.holdsFor(-1)),
            String.valueOf(condition.holdsFor(1))));
  }

  /** The amount may have any width. */
  private static String shift(String function, Expr value, Expr amount) {
    int width = Math.max(value.width(), amount.width());
    String wide = extend(name(value), width - value.width(), function.equals("bvashr"));
    String shifted = call(function, wide, resize(name(amount), amount.width(), width));
    return resize(shifted, width, value.width());
  }

  private static String funnel(boolean isLeft, String high, String low, Expr amount, int width) {
    int wide = Math.max(width + 1, amount.width());
    String wrapped =
        call("bvurem", resize(name(amount), amount.width(), wide), number(width, wide));
    String near = slice(wrapped, 0, width);
    String far = call("bvsub", number(width, width), near);
    return call(
        "bvor", call("bvshl", high, isLeft ? near : far), call("bvlshr", low, isLeft ? far : near));
  }

  private static String firstSet(int width, IntFunction<String> bit) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < width; at++) {
      text.append("(ite " + isSet(bit.apply(at)) + " " + number(at, width) + " ");
    }
    return text + number(width, width) + ")".repeat(width);
  }

  /**
   * Counts set bits with a tree of the narrowest possible sums, which is the easiest form for a
   * solver.
   */
  private static String count(String value, int lowest, int bits) {
    if (bits == 1) {
      return slice(value, lowest, 1);
    }
    int half = bits / 2;
    return call(
        "bvadd",
        resize(count(value, lowest, half), bitLength(half), bitLength(bits)),
        resize(count(value, lowest + half, bits - half), bitLength(bits - half), bitLength(bits)));
  }

  private static int bitLength(int number) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(number);
  }

  private static String isMember(String value, NumberSet numbers) {
    StringBuilder text = new StringBuilder("(or false");
    int start = 0;
    for (int end = 0; end < numbers.size(); end++) {
      if (end + 1 == numbers.size() || numbers.get(end + 1) != numbers.get(end) + 1) {
        String least = number(numbers.get(start), Long.SIZE);
        text.append(
            start == end
                ? call("=", value, least)
                : call("bvule", call("bvsub", value, least), number(end - start, Long.SIZE)));
        start = end + 1;
      }
    }
    return text + ")";
  }

  private static String concat(int count, IntFunction<String> highFirst) {
    return count == 1
        ? highFirst.apply(0)
        : IntStream.range(0, count).mapToObj(highFirst).collect(joining(" ", "(concat ", ")"));
  }

  private static String resize(String value, int from, int to) {
    return to < from ? slice(value, 0, to) : extend(value, to - from, false);
  }

  private static String extend(String value, int more, boolean isSigned) {
    return more == 0
        ? value
        : call("(_ " + (isSigned ? "sign" : "zero") + "_extend " + more + ")", value);
  }

  static String slice(String value, int lowest, int count) {
    return call("(_ extract " + (lowest + count - 1) + " " + lowest + ")", value);
  }

  static String number(long value, int width) {
    return number(BigInteger.valueOf(value).mod(BigInteger.ONE.shiftLeft(width)), width);
  }

  static String number(BigInteger value, int width) {
    return "(_ bv" + value + " " + width + ")";
  }

  static String bit(String truth) {
    return ite(truth, "#b1", "#b0");
  }

  static String isSet(String bit) {
    return call("=", bit, "#b1");
  }

  static String ite(String truth, String ifTrue, String ifFalse) {
    return call("ite", truth, ifTrue, ifFalse);
  }

  static String call(String function, String... arguments) {
    return "(" + function + " " + String.join(" ", arguments) + ")";
  }
}
