package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.syntax.Expression.Argument;
import dev.jtblgen.lang.internal.syntax.Expression.DagPart;
import dev.jtblgen.lang.internal.syntax.Expression.Range;
import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses values and types. */
final class ExpressionParser {
  private final Tokens tokens;
  private final Lexer lexer;

  ExpressionParser(Tokens tokens) {
    this.tokens = tokens;
    this.lexer = tokens.lexer;
  }

  Expression value() {
    return suffixed(true);
  }

  /** The name of a def or defm, where a brace starts the body; null if there is no name. */
  @Nullable Expression recordName() {
    return endsName() ? null : suffixed(false);
  }

  private boolean endsName() {
    return tokens.at(Token.COLON) || tokens.at(Token.SEMICOLON) || tokens.at(Token.LEFT_BRACE);
  }

  private Expression suffixed(boolean takesBraces) {
    int outerNesting = tokens.nesting;
    int start = lexer.start;
    tokens.nest();
    Expression result = simple();
    while (true) {
      long openerAt = lexer.place();
      if (takesBraces && tokens.accept(Token.LEFT_BRACE)) {
        List<Range> ranges = ranges(Token.RIGHT_BRACE, openerAt);
        result = new Expression.BitSlice(tokens.since(start), result, ranges);
      } else if (tokens.accept(Token.LEFT_BRACKET)) {
        result = subscript(start, result, openerAt);
      } else if (tokens.accept(Token.DOT)) {
        Expression.Name field = tokens.name("a field name after '.'");
        result = new Expression.Member(tokens.since(start), result, field);
      } else if (tokens.accept(Token.PASTE)) {
        Expression right = recordName();
        result = new Expression.Paste(tokens.since(start), result, right);
      } else {
        tokens.nesting = outerNesting;
        return result;
      }
      tokens.nest();
    }
  }

  private Expression subscript(int start, Expression base, long openerAt) {
    List<Range> ranges = new ArrayList<>();
    boolean endsInComma;
    do {
      ranges.add(range());
      endsInComma = tokens.accept(Token.COMMA);
    } while (endsInComma && !tokens.at(Token.RIGHT_BRACKET));
    tokens.close(Token.RIGHT_BRACKET, openerAt);
    return new Expression.Subscript(tokens.since(start), base, ranges, endsInComma);
  }

  /** The ranges after an opening bracket, and the closing one. */
  List<Range> ranges(Token closer, long openerAt) {
    List<Range> ranges = new ArrayList<>(1);
    do {
      ranges.add(range());
    } while (tokens.accept(Token.COMMA));
    tokens.close(closer, openerAt);
    return ranges;
  }

  Range range() {
    Expression first = value();
    if (tokens.accept(Token.ELLIPSIS) || tokens.accept(Token.MINUS)) {
      return new Range(first, value());
    }
    if (tokens.at(Token.INTEGER)) {
      if (lexer.number > 0) {
        throw tokens.expected("',' or '...' between the numbers");
      }
      // In 7-4 the hyphen was read as the sign of the second number.
      return new Range(first, consumed(new Expression.Numeral(lexer.place(), -lexer.number)));
    }
    return new Range(first, null);
  }

  private Expression simple() {
    long at = lexer.place();
    return switch (lexer.token) {
      case NAME -> {
        Expression.Name name = tokens.name("a name");
        yield tokens.at(Token.LESS) ? instance(name) : name;
      }
      case INTEGER -> consumed(new Expression.Numeral(at, lexer.number));
      case TRUE -> consumed(new Expression.Numeral(at, 1));
      case FALSE -> consumed(new Expression.Numeral(at, 0));
      case BINARY -> consumed(new Expression.Binary(at, lexer.number, lexer.end - lexer.start - 2));
      case QUESTION -> consumed(new Expression.Unset(at));
      case CODE_BLOCK -> consumed(new Expression.Text(at, lexer.text, true));
      case STRING -> string();
      case LEFT_BRACE -> bitSequence(at);
      case LEFT_BRACKET -> list(at);
      case LEFT_PAREN -> dag(at);
      case BANG -> bang(at);
      default -> throw tokens.expected("a value");
    };
  }

  private <T> T consumed(T node) {
    tokens.advance();
    return node;
  }

  private Expression string() {
    int start = lexer.start;
    String text = consumed(lexer.text);
    if (tokens.at(Token.STRING)) {
      StringBuilder joined = new StringBuilder(text);
      while (tokens.at(Token.STRING)) {
        joined.append(consumed(lexer.text));
      }
      text = joined.toString();
    }
    return new Expression.Text(tokens.since(start), text, false);
  }

  /** The template arguments, if any, after a class name. */
  Expression.Instance instance(Expression.Name name) {
    List<Argument> arguments = new ArrayList<>();
    long openerAt = lexer.place();
    if (tokens.accept(Token.LESS) && !tokens.accept(Token.GREATER)) {
      do {
        Expression first = value();
        arguments.add(
            tokens.accept(Token.EQUALS) ? new Argument(first, value()) : new Argument(null, first));
      } while (tokens.accept(Token.COMMA));
      tokens.close(Token.GREATER, openerAt);
    }
    return new Expression.Instance(tokens.since(Place.start(name.at())), name, arguments);
  }

  private List<Expression> values(Token closer, long openerAt, boolean mayEndInComma) {
    List<Expression> values = new ArrayList<>();
    if (!tokens.at(closer)) {
      do {
        values.add(value());
      } while (tokens.accept(Token.COMMA) && !(mayEndInComma && tokens.at(closer)));
    }
    tokens.close(closer, openerAt);
    return values;
  }

  private Expression bitSequence(long openerAt) {
    tokens.advance();
    List<Expression> parts = values(Token.RIGHT_BRACE, openerAt, false);
    return new Expression.BitSequence(tokens.since(Place.start(openerAt)), parts);
  }

  private Expression list(long openerAt) {
    tokens.advance();
    List<Expression> elements = values(Token.RIGHT_BRACKET, openerAt, true);
    TypeName elementType = tokens.at(Token.LESS) ? bracketedType() : null;
    return new Expression.ListOf(tokens.since(Place.start(openerAt)), elements, elementType);
  }

  private Expression dag(long openerAt) {
    tokens.advance();
    boolean startsOperator =
        switch (lexer.token) {
          case NAME, QUESTION, LEFT_BRACKET -> true;
          case BANG -> lexer.operator == Operator.CAST || lexer.operator == Operator.GETDAGOP;
          default -> false;
        };
    if (!startsOperator) {
      throw tokens.expected("a dag's operator: a name, '?', a list, !cast or !getdagop");
    }
    List<DagPart> parts = new ArrayList<>();
    parts.add(dagPart());
    if (tokens.at(Token.COMMA)) {
      throw tokens.error(lexer.place(), "no comma follows a dag's operator");
    }
    if (!tokens.at(Token.RIGHT_PAREN)) {
      do {
        parts.add(dagPart());
      } while (tokens.accept(Token.COMMA));
    }
    tokens.close(Token.RIGHT_PAREN, openerAt);
    return new Expression.Dag(tokens.since(Place.start(openerAt)), parts);
  }

  private DagPart dagPart() {
    if (tokens.at(Token.DOLLAR_NAME)) {
      return consumed(new DagPart(new Expression.Unset(lexer.place()), lexer.text));
    }
    Expression value = value();
    if (!tokens.accept(Token.COLON)) {
      return new DagPart(value, null);
    }
    if (!tokens.at(Token.DOLLAR_NAME)) {
      throw tokens.expected("a $name after ':'");
    }
    return consumed(new DagPart(value, lexer.text));
  }

  private Expression bang(long operatorAt) {
    Operator operator = consumed(lexer.operator);
    boolean hasType =
        operator.needsType() || (operator == Operator.GETDAGOP && tokens.at(Token.LESS));
    TypeName type = hasType ? bracketedType() : null;
    if (type instanceof TypeName.Simple && tokens.sources.span(type.at()).text().equals("code")) {
      throw tokens.error(type.at(), "an operator cannot take the type 'code'; write 'string'");
    }
    long openerAt = lexer.place();
    if (!tokens.accept(Token.LEFT_PAREN)) {
      throw tokens.expected("'(' after " + operator);
    }
    List<Expression> operands =
        switch (operator) {
          case COND -> clauses(openerAt);
          case SWITCH -> cases(openerAt);
          default -> values(Token.RIGHT_PAREN, openerAt, false);
        };
    return new Expression.Bang(tokens.since(Place.start(operatorAt)), operator, type, operands);
  }

  private List<Expression> clauses(long openerAt) {
    List<Expression> operands = new ArrayList<>();
    do {
      operands.add(value());
      tokens.expect(Token.COLON, "after a test of !cond");
      operands.add(value());
    } while (tokens.accept(Token.COMMA) && !tokens.at(Token.RIGHT_PAREN));
    tokens.close(Token.RIGHT_PAREN, openerAt);
    return operands;
  }

  /** {@code key, case: value, ..., default)}. */
  private List<Expression> cases(long openerAt) {
    List<Expression> operands = new ArrayList<>();
    operands.add(value());
    tokens.expect(Token.COMMA, "after the key of !switch");
    operands.add(value());
    while (tokens.accept(Token.COLON)) {
      operands.add(value());
      if (!tokens.accept(Token.COMMA) || tokens.at(Token.RIGHT_PAREN)) {
        throw tokens.expected("',' and another case, or the default value of !switch");
      }
      operands.add(value());
    }
    if (tokens.accept(Token.COMMA) && !tokens.at(Token.RIGHT_PAREN)) {
      throw tokens.error(
          operands.get(operands.size() - 1).at(),
          "expected ':' and a value after this case of !switch; only the default, which is last,"
              + " has none");
    }
    tokens.close(Token.RIGHT_PAREN, openerAt);
    return operands;
  }

  private TypeName bracketedType() {
    tokens.expect(Token.LESS, "and a type");
    tokens.nest();
    TypeName type = type();
    tokens.nesting--;
    tokens.expect(Token.GREATER, "after the type");
    return type;
  }

  TypeName type() {
    long at = lexer.place();
    return switch (lexer.token) {
      case BIT -> consumed(new TypeName.Simple(at, TypeName.Keyword.BIT));
      case INT -> consumed(new TypeName.Simple(at, TypeName.Keyword.INT));
      case DAG -> consumed(new TypeName.Simple(at, TypeName.Keyword.DAG));
      case STRING_TYPE, CODE -> consumed(new TypeName.Simple(at, TypeName.Keyword.STRING));
      case NAME -> consumed(new TypeName.Named(at, lexer.symbol));
      case LIST -> {
        tokens.advance();
        TypeName element = bracketedType();
        yield new TypeName.ListType(tokens.since(Place.start(at)), element);
      }
      case BITS -> {
        tokens.advance();
        tokens.expect(Token.LESS, "and a width after 'bits'");
        long width = lexer.number;
        tokens.expect(Token.INTEGER, "as the width");
        tokens.expect(Token.GREATER, "after the width");
        yield new TypeName.BitsOf(tokens.since(Place.start(at)), width);
      }
      default -> throw tokens.expected("a type");
    };
  }
}
