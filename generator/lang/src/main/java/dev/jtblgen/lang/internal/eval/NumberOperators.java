package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.term.BitTerm;
import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.Operation.Head;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import org.jspecify.annotations.Nullable;

/** Arithmetic, which wraps at 64 bits, and comparisons. Null means that an operand is not known. */
final class NumberOperators {
  private NumberOperators() {}

  static @Nullable Term arithmetic(Head head, Term first, Term second) {
    IntTerm left = Conversions.toInt(first);
    IntTerm right = left == null ? null : Conversions.toInt(second);
    return left == null || right == null
        ? null
        : IntTerm.of(compute(head, left.value, right.value));
  }

  private static long compute(Head head, long left, long right) {
    return switch (head.operator()) {
      case ADD -> left + right;
      case SUB -> left - right;
      case MUL -> left * right;
      case DIV -> divide(head, left, right);
      case AND -> left & right;
      case OR -> left | right;
      case XOR -> left ^ right;
      case SHL -> left << shiftCount(head, right);
      case SRA -> left >> shiftCount(head, right);
      default -> left >>> shiftCount(head, right);
    };
  }

  private static long divide(Head head, long dividend, long divisor) {
    if (divisor == 0) {
      throw new EvaluationError(
          "division-by-zero", head.at(), "division of " + dividend + " by zero");
    } else if (dividend == Long.MIN_VALUE && divisor == -1) {
      throw new EvaluationError(
          "out-of-range", head.at(), dividend + " divided by -1 does not fit in 64 bits");
    }
    return dividend / divisor;
  }

  private static int shiftCount(Head head, long count) {
    if (count < 0 || count >= Long.SIZE) {
      throw new EvaluationError(
          "out-of-range",
          head.at(),
          "cannot shift by " + count + "; the count must be from 0 to 63");
    }
    return (int) count;
  }

  static @Nullable Term unary(Head head, Term operand) {
    IntTerm number = Conversions.toInt(operand);
    if (number == null) {
      return null;
    } else if (head.operator() == Operator.NOT) {
      return IntTerm.of(number.value == 0);
    } else if (number.value <= 0) {
      throw new EvaluationError(
          "out-of-range", head.at(), "!logtwo needs a positive number, but got " + number.value);
    }
    return IntTerm.of(Long.SIZE - 1L - Long.numberOfLeadingZeros(number.value));
  }

  static @Nullable Term compare(Operator operator, Term first, Term second) {
    int order;
    if (first instanceof StringTerm left && second instanceof StringTerm right) {
      order = left.bytes.compareTo(right.bytes);
    } else if (first instanceof DefTerm
        && second instanceof DefTerm
        && (operator == Operator.EQ || operator == Operator.NE)) {
      order = first == second ? 0 : 1;
    } else {
      IntTerm left = Conversions.toInt(first);
      IntTerm right = Conversions.toInt(second);
      if (left == null || right == null) {
        return null;
      }
      order = Long.compare(left.value, right.value);
    }
    return BitTerm.of(
        switch (operator) {
          case EQ -> order == 0;
          case NE -> order != 0;
          case LT -> order < 0;
          case LE -> order <= 0;
          case GT -> order > 0;
          default -> order >= 0;
        });
  }
}
