package dev.jtblgen.loader.internal.baseline.syntax;

import dev.jtblgen.loader.internal.baseline.syntax.Expression.Literal;
import dev.jtblgen.loader.internal.baseline.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads expressions, by precedence climbing. An assignment is no expression here. */
final class ExpressionParser {
  private final Tokens tokens;

  ExpressionParser(Tokens tokens) {
    this.tokens = tokens;
  }

  Expression expression() {
    if (startsLambda()) {
      return lambda();
    }
    Expression test = binary(1);
    if (!tokens.accept("?")) {
      return test;
    }
    Expression ifTrue = expression();
    tokens.expect(":");
    return new Expression.Conditional(test, ifTrue, expression());
  }

  Expression inParentheses() {
    tokens.expect("(");
    Expression inner = expression();
    tokens.expect(")");
    return inner;
  }

  List<Expression> arguments() {
    List<Expression> arguments = new ArrayList<>();
    tokens.expect("(");
    if (!tokens.accept(")")) {
      do {
        arguments.add(expression());
      } while (tokens.accept(","));
      tokens.expect(")");
    }
    return arguments;
  }

  /** The rules of a switch, with their braces. */
  <T> List<Case<T>> cases(Supplier<T> body) {
    List<Case<T>> cases = new ArrayList<>();
    tokens.expect("{");
    while (!tokens.accept("}")) {
      List<Expression> labels = new ArrayList<>();
      if (!tokens.accept("default")) {
        tokens.expect("case");
        do {
          labels.add(unary());
        } while (tokens.accept(","));
      }
      tokens.expect("->");
      cases.add(new Case<>(labels, body.get()));
    }
    return cases;
  }

  private boolean startsLambda() {
    if (!tokens.symbol(0).equals("(")) {
      return tokens.symbol(1).equals("->");
    }
    int ahead = 1;
    while (tokens.isName(ahead) || tokens.symbol(ahead).equals(",")) {
      ahead++;
    }
    return tokens.symbol(ahead).equals(")") && tokens.symbol(ahead + 1).equals("->");
  }

  private Expression lambda() {
    List<String> parameters = new ArrayList<>();
    if (!tokens.accept("(")) {
      parameters.add(tokens.name());
    } else if (!tokens.accept(")")) {
      do {
        parameters.add(tokens.name());
      } while (tokens.accept(","));
      tokens.expect(")");
    }
    tokens.expect("->");
    int line = tokens.peek(0).line();
    return new Expression.Lambda(parameters, expression(), line);
  }

  private static int precedence(String operator) {
    return switch (operator) {
      case "||" -> 1;
      case "&&" -> 2;
      case "|" -> 3;
      case "^" -> 4;
      case "&" -> 5;
      case "==", "!=" -> 6;
      case "<", "<=", ">", ">=" -> 7;
      case "<<", ">>", ">>>" -> 8;
      case "+", "-" -> 9;
      case "*", "/", "%" -> 10;
      default -> 0;
    };
  }

  private Expression binary(int least) {
    Expression left = unary();
    while (precedence(tokens.symbol(0)) >= least) {
      Token operator = tokens.next();
      Expression right = binary(precedence(operator.text()) + 1);
      left = new Expression.Binary(operator.text(), left, right, operator.line());
    }
    return left;
  }

  private Expression unary() {
    return switch (tokens.symbol(0)) {
      case "-", "+", "!", "~" -> {
        String operator = tokens.next().text();
        yield operator.equals("-") && tokens.peek(0).kind() == Kind.NUMBER
            ? new Literal(Numerals.valueOf(tokens.next().text(), /* isNegated= */ true))
            : new Expression.Unary(operator, unary());
      }
      case "switch" -> {
        tokens.next();
        yield new Expression.Switch(inParentheses(), cases(this::ruleValue));
      }
      case "(" ->
          startsCast() ? cast() : withSuffixes(new Expression.Parenthesized(inParentheses()));
      default -> withSuffixes(primary());
    };
  }

  private Expression ruleValue() {
    Expression value = expression();
    tokens.expect(";");
    return value;
  }

  private boolean startsCast() {
    if (!tokens.isName(1)) {
      return tokens.isPrimitive(1);
    }
    int after = tokens.pastDottedName(1);
    return tokens.symbol(after).equals(")")
        && List.of("", "(", "this", "new").contains(tokens.symbol(after + 1));
  }

  private Expression cast() {
    tokens.expect("(");
    TypeName type = tokens.type();
    tokens.expect(")");
    return new Expression.Cast(type, unary());
  }

  private Expression primary() {
    Token token = tokens.next();
    return switch (token.kind()) {
      case NAME ->
          tokens.symbol(0).equals("(")
              ? new Expression.Call(null, token.text(), arguments(), token.line())
              : new Expression.Name(token.text());
      case NUMBER -> new Literal(Numerals.valueOf(token.text(), /* isNegated= */ false));
      case STRING -> new Literal(token.text());
      case CHARACTER -> {
        Declined.unless(token.text().length() == 1, "not one character");
        yield new Literal(token.text().charAt(0));
      }
      case SYMBOL, END -> keyword(token);
    };
  }

  private Expression keyword(Token token) {
    return switch (token.text()) {
      case "true" -> new Literal(true);
      case "false" -> new Literal(false);
      case "null" -> new Literal(null);
      case "this" -> new Expression.This();
      case "super" -> new Expression.Super(null);
      case "new" -> {
        TypeName type = tokens.type();
        List<Expression> arguments = arguments();
        boolean isAnonymous = tokens.accept("{");
        if (isAnonymous) {
          tokens.expect("}");
        }
        yield new Expression.New(type, arguments, isAnonymous, token.line());
      }
      default -> throw new Declined("'" + token.text() + "' in line " + token.line());
    };
  }

  private Expression withSuffixes(Expression primary) {
    Expression result = primary;
    while (tokens.accept(".")) {
      if (tokens.accept("super")) {
        result = new Expression.Super(result);
        continue;
      }
      int line = tokens.peek(0).line();
      String name = tokens.name();
      result =
          tokens.symbol(0).equals("(")
              ? new Expression.Call(result, name, arguments(), line)
              : new Expression.Select(result, name);
    }
    int line = tokens.peek(0).line();
    return tokens.accept("::")
        ? new Expression.MethodReference(result, tokens.name(), line)
        : result;
  }
}
