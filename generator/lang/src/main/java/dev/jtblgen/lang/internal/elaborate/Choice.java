package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.eval.Abort;
import dev.jtblgen.lang.internal.eval.Speculation;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one {@code !if}, {@code !cond} or {@code !switch}. */
final class Choice {
  private final Context context;
  private final Values values;
  private final Expression.Bang bang;
  private final @Nullable Type expected;
  private final Operands operands;

  /** The tests and values of the resulting operation. */
  private final List<Term> parts = new ArrayList<>();

  /** The common type of the values so far. */
  private @Nullable Type type;

  private boolean failed;

  /** Whether an earlier clause is known to be taken. */
  private boolean isDecided;

  Choice(Context context, Values values, Expression.Bang bang, @Nullable Type expected) {
    this.context = context;
    this.values = values;
    this.bang = bang;
    this.expected = expected;
    this.operands = new Operands(context, bang, new Term[bang.operands().size()]);
  }

  Term read() {
    Operator operator = bang.operator();
    int last = operands.terms.length - 1;
    if (operator == Operator.IF) {
      parts.add(operand(0, null, false));
      value(1, false);
      value(2, false);
    } else if (operator == Operator.COND) {
      for (int i = 0; i < last; i += 2) {
        clause(operand(i, null, isDecided), i + 1);
      }
    } else {
      operand(0, null, false);
      if (!failed) {
        operands.requireComparable(0, true);
      }
      for (int i = 1; i < last; i += 2) {
        clause(equalsKey(i), i + 1);
      }
      clause(IntTerm.of(true), last);
    }
    if (failed) {
      throw new Abort();
    } else if (type == null) {
      throw context.reporter.error(
          "type-mismatch",
          bang.at(),
          "every value of this " + operator + " is '?', so it has no type");
    }
    return context.apply(
        operator == Operator.IF ? operator : Operator.COND,
        type,
        bang.at(),
        parts.toArray(new Term[0]));
  }

  private Term equalsKey(int index) {
    Term label = operand(index, null, isDecided);
    if (failed) {
      return UnsetTerm.INSTANCE;
    }
    operands.commonWith(index, operands.type(0));
    return context.apply(
        Operator.EQ, Type.BIT, bang.operands().get(index).at(), operands.terms[0], label);
  }

  private void clause(Term test, int valueIndex) {
    parts.add(test);
    IntTerm known = Conversions.toInt(test);
    value(valueIndex, isDecided || (known != null && known.value == 0));
    isDecided |= known != null && known.value != 0;
  }

  private void value(int index, boolean isUntaken) {
    parts.add(operand(index, expected, isUntaken));
    if (!operands.isUnset(index)) {
      type = type == null ? operands.type(index) : operands.commonWith(index, type);
    }
  }

  /** Reads an operand. One that is known not to be taken may fail to evaluate. */
  private Term operand(int index, @Nullable Type wanted, boolean isUntaken) {
    Speculation speculation = context.world.speculation;
    int untaken = isUntaken ? 1 : 0;
    speculation.untaken += untaken;
    Term term = values.attempt(bang.operands().get(index), wanted);
    speculation.untaken -= untaken;
    failed |= term == null;
    operands.terms[index] = term == null ? UnsetTerm.INSTANCE : term;
    return operands.terms[index];
  }
}
