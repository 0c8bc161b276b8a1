package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.syntax.Statement;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Template;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;

/**
 * Receives each name that the elaborators meet. This base class ignores them; see {@link Indexer}.
 */
class Observer {
  /** A statement is about to run. */
  void starting(Statement statement) {}

  /** A statement has run or failed. The scope is still the one that the statement left. */
  void finished(Statement statement) {}

  /** A class or def gets parents or fields. */
  void building(Entity record) {}

  void loopVariable(Scope scope, Statement.Foreach loop, Type type) {}

  void operatorVariable(Scope scope, Expression.Name variable, Type type) {}

  /** A name stands as a value; {@code mayBeText} if it is text unless it is a local name. */
  void value(Expression.Name name, boolean mayBeText) {}

  /** A name stands for a class or a deftype. */
  void type(Symbol name, long at) {}

  void multiclass(Expression.Name name) {}

  void namedArgument(Expression name, Template.Parameter parameter) {}

  void fieldRead(Entity record, Expression.Name field) {}

  void fieldSet(Entity record, Statement.Let let) {}

  /** An operator will look for a def by its operand, if that is a string. */
  void lookup(Expression.Bang operator, Term operand) {}
}
