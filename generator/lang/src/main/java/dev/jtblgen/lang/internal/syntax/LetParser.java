package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.internal.syntax.Expression.Name;
import dev.jtblgen.lang.internal.syntax.Expression.Range;
import dev.jtblgen.lang.internal.syntax.Statement.Let.Mode;
import dev.jtblgen.lang.token.Token;
import java.util.List;

/** Parses one binding of a {@code let}: {@code [append | prepend] name [bits] = value}. */
final class LetParser {
  private static final String NO_EQUALS = "'=' after the field's name";

  private LetParser() {}

  static Statement.Let binding(Tokens tokens, ExpressionParser expressions, boolean inBody) {
    Name name = tokens.name("a field name after 'let'");
    Mode mode = Mode.REPLACE;
    // The words are not reserved: they are a mode only if another name follows.
    if (tokens.at(Token.NAME)) {
      mode = mode(tokens, name);
      name = tokens.name("a field name");
    }
    long openerAt = tokens.lexer.place();
    List<Range> bits = List.of();
    if (tokens.accept(Token.LEFT_BRACE)) {
      bits = expressions.ranges(Token.RIGHT_BRACE, openerAt);
    } else if (!inBody && tokens.accept(Token.LESS)) {
      bits = expressions.ranges(Token.GREATER, openerAt);
    }
    if (!tokens.accept(Token.EQUALS)) {
      throw tokens.expected(
          NO_EQUALS, tokens.at(Token.LESS) ? "; in a body, bits are written as name{3...0}" : "");
    }
    return new Statement.Let(name.at(), name.symbol(), mode, bits, expressions.value());
  }

  private static Mode mode(Tokens tokens, Name word) {
    return switch (word.symbol().text) {
      case "append" -> Mode.APPEND;
      case "prepend" -> Mode.PREPEND;
      default ->
          throw tokens
              .expected(NO_EQUALS)
              .suggesting(tokens.sources.span(word.at()), List.of("append", "prepend"));
    };
  }
}
