package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.eval.Wording;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.term.Operation;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import dev.jtblgen.lang.internal.term.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The typing rules of the operators that bind variables. */
final class Iterations {
  private final Context context;
  private final Values values;
  private int openBodies;

  Iterations(Context context, Values values) {
    this.context = context;
    this.values = values;
  }

  /** {@code !foreach(variable, sequence, body)}, {@code !filter} and {@code !sort}. */
  Term map(Expression.Bang bang, @Nullable Type expected) {
    boolean isForeach = bang.operator() == Operator.FOREACH;
    Expression.Name variable = variable(bang, 0);
    Term sequence = values.of(bang.operands().get(1));
    Type type = sequence.type();
    if (!type.isList() && (!isForeach || type.kind != Type.Kind.DAG)) {
      throw context.mismatch(
          bang.operands().get(1).at(),
          bang.operator() + " needs a list" + (isForeach ? " or dag" : "") + " here",
          sequence);
    } else if (expected != null && expected.kind != type.kind) {
      throw context.reporter.error(
          "type-mismatch",
          bang.at(),
          "expected "
              + Wording.a(expected)
              + ", but this "
              + bang.operator()
              + " gives a "
              + (type.isList() ? "list" : "dag"));
    }
    Scope scope = Scope.block(context.scope);
    define(scope, variable, type.isList() ? type.element() : type);
    boolean guidesBody = type.isList() && bang.operator() != Operator.SORT;
    Term body =
        body(
            bang,
            scope,
            expected == null || !guidesBody ? null : isForeach ? expected.element() : Type.BIT);
    if (type.isList() && isForeach) {
      if (body instanceof UnsetTerm) {
        throw context.mismatch(
            bang.operands().get(2).at(), "!foreach needs a value with a type here", body);
      }
      type = Type.listOf(body.type());
    }
    return context.apply(
        new Operation.Head(bang.operator(), type, type, List.of(variable.symbol()), bang.at()),
        sequence,
        body);
  }

  /** {@code !foldl(start, list, total, variable, body)}. */
  Term fold(Expression.Bang bang) {
    Operands operands =
        new Operands(context, bang, values.all(bang.operands().subList(0, 2), null));
    operands.require(0, !operands.isUnset(0), "a value with a type");
    operands.require(1, operands.type(1).isList(), "a list");
    Expression.Name total = variable(bang, 2);
    Expression.Name variable = variable(bang, 3);
    Type type = operands.type(0);
    Scope scope = Scope.block(context.scope);
    define(scope, variable, operands.type(1).element());
    define(scope, total, type);
    Term body = body(bang, scope, null);
    if (!body.type().equals(type)) {
      throw context.mismatch(
          bang.operands().get(4).at(),
          "the body of !foldl must be " + Wording.a(type) + ", as its start is",
          body);
    }
    return context.apply(
        new Operation.Head(
            Operator.FOLDL, type, type, List.of(total.symbol(), variable.symbol()), bang.at()),
        operands.terms[0],
        operands.terms[1],
        body);
  }

  boolean isInBody() {
    return openBodies > 0;
  }

  private Expression.Name variable(Expression.Bang bang, int index) {
    Expression operand = bang.operands().get(index);
    if (!(operand instanceof Expression.Name name)) {
      throw context.reporter.error(
          "syntax", operand.at(), bang.operator() + " needs the name of a variable here");
    }
    if (context.record != null && context.record.layout.indexOf(name.symbol()) >= 0) {
      throw context.reporter.error(
          "duplicate-name",
          name.at(),
          "'" + name.symbol() + "' is already a field; give the variable another name");
    }
    return name;
  }

  private void define(Scope scope, Expression.Name variable, Type type) {
    scope.define(variable.symbol(), new Variable(variable.symbol(), type, Term.ITERATOR));
    context.observer.operatorVariable(scope, variable, type);
  }

  private Term body(Expression.Bang bang, Scope scope, @Nullable Type expected) {
    Scope outer = context.scope;
    context.scope = scope;
    openBodies++;
    try {
      return values.of(bang.operands().get(bang.operands().size() - 1), expected);
    } finally {
      context.scope = outer;
      openBodies--;
    }
  }
}
