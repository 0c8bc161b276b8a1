package dev.jtblgen.loader.internal.baseline.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as it is written. */
public sealed interface Statement {
  record Block(List<Statement> statements) implements Statement {}

  /** One local variable. It always has a first value, so none is read before it is assigned. */
  record Variable(TypeName type, String name, Expression value, int line) implements Statement {}

  /** The operator is that of a compound assignment, or is empty. */
  record Assignment(Expression target, String operator, Expression value, int line)
      implements Statement {}

  /** A call or a creation whose value is dropped. */
  record Effect(Expression expression, int line) implements Statement {}

  record SuperCall(List<Expression> arguments, int line) implements Statement {}

  record If(Expression test, Statement then, @Nullable Statement otherwise, int line)
      implements Statement {}

  /** A {@code while}, or a {@code for} without its first clause. */
  record Loop(Expression test, List<Statement> steps, Statement body, int line)
      implements Statement {}

  record ForEach(TypeName type, String name, Expression array, Statement body, int line)
      implements Statement {}

  record Switch(Expression selector, List<Case<Statement>> cases, int line) implements Statement {}

  /** {@code break} or {@code continue}. */
  record Jump(boolean isBreak) implements Statement {}

  record Return(@Nullable Expression value, int line) implements Statement {}

  record Throw(Expression exception, int line) implements Statement {}
}
