package dev.jtblgen.loader.internal.baseline.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads statements. */
final class StatementParser {
  private static final Set<String> ASSIGNMENTS =
      Set.of("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=");

  private final Tokens tokens;
  private final ExpressionParser expressions;

  StatementParser(Tokens tokens, ExpressionParser expressions) {
    this.tokens = tokens;
    this.expressions = expressions;
  }

  List<Statement> block() {
    List<Statement> statements = new ArrayList<>();
    tokens.expect("{");
    while (!tokens.accept("}")) {
      if (startsVariable()) {
        variables(tokens.type(), statements);
      } else {
        statements.add(statement());
      }
    }
    return statements;
  }

  /** No statement starts with a comparison, so {@code <} opens type arguments. */
  private boolean startsVariable() {
    if (!tokens.isName(0)) {
      return tokens.isPrimitive(0);
    }
    int after = tokens.pastDottedName(0);
    return tokens.isName(after) || tokens.symbol(after).equals("<");
  }

  private void variables(TypeName type, List<Statement> statements) {
    do {
      int line = tokens.peek(0).line();
      String name = tokens.name();
      tokens.expect("=");
      statements.add(new Statement.Variable(type, name, expressions.expression(), line));
    } while (tokens.accept(","));
    tokens.expect(";");
  }

  private Statement statement() {
    int line = tokens.peek(0).line();
    if (tokens.symbol(0).equals("{")) {
      return new Statement.Block(block());
    } else if (tokens.accept("if")) {
      return new Statement.If(
          expressions.inParentheses(),
          statement(),
          tokens.accept("else") ? statement() : null,
          line);
    } else if (tokens.accept("while")) {
      return new Statement.Loop(expressions.inParentheses(), List.of(), statement(), line);
    } else if (tokens.accept("for")) {
      return forLoop(line);
    } else if (tokens.accept("switch")) {
      return new Statement.Switch(
          expressions.inParentheses(), expressions.cases(this::ruleBody), line);
    }
    return terminated(simple(line));
  }

  private Statement terminated(Statement statement) {
    tokens.expect(";");
    return statement;
  }

  private Statement simple(int line) {
    if (tokens.accept("return")) {
      return new Statement.Return(
          tokens.symbol(0).equals(";") ? null : expressions.expression(), line);
    } else if (tokens.accept("throw")) {
      return new Statement.Throw(expressions.expression(), line);
    } else if (tokens.accept("break")) {
      return new Statement.Jump(true);
    } else if (tokens.accept("continue")) {
      return new Statement.Jump(false);
    } else if (tokens.symbol(1).equals("(") && tokens.accept("super")) {
      return new Statement.SuperCall(expressions.arguments(), line);
    }
    return effect();
  }

  private Statement ruleBody() {
    String first = tokens.symbol(0);
    return first.equals("{") || first.equals("throw") ? statement() : terminated(effect());
  }

  private Statement effect() {
    int line = tokens.peek(0).line();
    if (isStep()) {
      String operator = tokens.next().text();
      return step(new Expression.Name(tokens.name()), operator, line);
    }
    Expression first = expressions.expression();
    if (isStep()) {
      return step(first, tokens.next().text(), line);
    } else if (ASSIGNMENTS.contains(tokens.symbol(0))) {
      String operator = tokens.next().text();
      return new Statement.Assignment(
          first, operator.substring(0, operator.length() - 1), expressions.expression(), line);
    }
    Declined.unless(
        first instanceof Expression.Call || first instanceof Expression.New, "not a statement");
    return new Statement.Effect(first, line);
  }

  private boolean isStep() {
    return tokens.symbol(0).equals("++") || tokens.symbol(0).equals("--");
  }

  private static Statement step(Expression target, String operator, int line) {
    return new Statement.Assignment(target, operator.substring(1), new Expression.Literal(1), line);
  }

  private Statement forLoop(int line) {
    List<Statement> whole = new ArrayList<>();
    tokens.expect("(");
    if (startsVariable()) {
      TypeName type = tokens.type();
      if (tokens.symbol(1).equals(":")) {
        String name = tokens.name();
        tokens.expect(":");
        Expression array = expressions.expression();
        tokens.expect(")");
        return new Statement.ForEach(type, name, array, statement(), line);
      }
      variables(type, whole);
    } else {
      whole.addAll(effectsUpTo(";"));
    }
    Expression test =
        tokens.symbol(0).equals(";") ? new Expression.Literal(true) : expressions.expression();
    tokens.expect(";");
    whole.add(new Statement.Loop(test, effectsUpTo(")"), statement(), line));
    return new Statement.Block(whole);
  }

  private List<Statement> effectsUpTo(String end) {
    List<Statement> effects = new ArrayList<>();
    if (!tokens.accept(end)) {
      do {
        effects.add(effect());
      } while (tokens.accept(","));
      tokens.expect(end);
    }
    return effects;
  }
}
