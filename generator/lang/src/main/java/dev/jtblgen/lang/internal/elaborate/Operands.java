package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.internal.eval.Abort;
import dev.jtblgen.lang.internal.eval.Wording;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.term.Operation;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import java.util.List;

/** The operands of one bang operator, with the checks that the operators share. */
final class Operands {
  final Expression.Bang bang;
  final Term[] terms;
  private final Context context;

  Operands(Context context, Expression.Bang bang, Term[] terms) {
    this.context = context;
    this.bang = bang;
    this.terms = terms;
  }

  Type type(int index) {
    return terms[index].type();
  }

  boolean isUnset(int index) {
    return terms[index] instanceof UnsetTerm;
  }

  /** Reports the operand unless {@code holds}. */
  void require(int index, boolean holds, String what) {
    if (!holds) {
      throw wrong(index, what);
    }
  }

  Abort wrong(int index, String what) {
    return context.mismatch(
        bang.operands().get(index).at(),
        bang.operator() + " needs " + what + " here",
        terms[index]);
  }

  /** Requires exactly this type. */
  void require(int index, Type type) {
    if (!type(index).equals(type)) {
      throw wrong(index, Wording.a(type));
    }
  }

  void requireOrUnset(int index, Type type) {
    if (index < terms.length && !isUnset(index)) {
      require(index, type);
    }
  }

  /** Requires a value that has an order, or for a test of equality also a def. */
  void requireComparable(int index, boolean isEquality) {
    Type type = type(index);
    require(
        index,
        type.isNumber() || type.kind == Type.Kind.STRING || (isEquality && type.isRecord()),
        isEquality ? "a bit, bits, int, string or def" : "a bit, bits, int or string");
  }

  /** The type that the operand and values of the given type can both take. */
  Type commonWith(int index, Type type) {
    Type common = isUnset(index) ? null : type.commonWith(type(index));
    if (common == null) {
      throw wrong(index, Wording.a(type));
    }
    return common;
  }

  Term orElse(int index, Term fallback) {
    return index < terms.length ? terms[index] : fallback;
  }

  Term apply(Type result) {
    return apply(result, terms);
  }

  Term apply(Type result, Term... operands) {
    return context.apply(bang.operator(), result, bang.at(), operands);
  }

  /** Applies a binary operator to any number of operands, grouping from the right. */
  Term applyInPairs(Type result) {
    Operation.Head head = new Operation.Head(bang.operator(), result, bang.at());
    Term total = terms[terms.length - 1];
    for (int i = terms.length - 2; i >= 0; i--) {
      total = context.apply(head, terms[i], total);
    }
    return total;
  }

  /** Applies an operator that has a type in angle brackets. */
  Term applyTo(Type subject, Type result, Term operand) {
    return context.apply(
        new Operation.Head(bang.operator(), result, subject, List.of(), bang.at()), operand);
  }
}
