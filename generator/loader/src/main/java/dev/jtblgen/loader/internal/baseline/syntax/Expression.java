package dev.jtblgen.loader.internal.baseline.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it is written. */
public sealed interface Expression {
  /** An integer, a long, a character, a boolean, a string or null. */
  record Literal(@Nullable Object value) implements Expression {}

  /** A variable, a class or the start of a package's name. */
  record Name(String name) implements Expression {}

  record This() implements Expression {}

  /** {@code super}, or {@code Interface.super}. */
  record Super(@Nullable Expression qualifier) implements Expression {}

  record Select(Expression owner, String name) implements Expression {}

  record Call(@Nullable Expression receiver, String name, List<Expression> arguments, int line)
      implements Expression {}

  /** An anonymous class has an empty body. */
  record New(TypeName type, List<Expression> arguments, boolean isAnonymous, int line)
      implements Expression {}

  record Parenthesized(Expression inner) implements Expression {}

  record Unary(String operator, Expression operand) implements Expression {}

  record Binary(String operator, Expression left, Expression right, int line)
      implements Expression {}

  record Cast(TypeName type, Expression operand) implements Expression {}

  record Conditional(Expression test, Expression ifTrue, Expression ifFalse)
      implements Expression {}

  record Switch(Expression selector, List<Case<Expression>> cases) implements Expression {}

  record Lambda(List<String> parameters, Expression body, int line) implements Expression {}

  record MethodReference(Expression receiver, String name, int line) implements Expression {}
}
