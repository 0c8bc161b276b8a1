package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.internal.base.PoisonedNames;
import dev.jtblgen.lang.token.Token;

/** Skips the rest of a construct that has a syntax error, noting the names that go with it. */
final class Recovery {
  private Recovery() {}

  /**
   * Skips to the start of the next statement or body item.
   *
   * @param start the offset of the construct's first token
   * @param openBraces the brace depth there
   * @param lostNames receives the names that the skipped text declares
   */
  static void skip(
      Tokens tokens, int start, int openBraces, boolean inBody, PoisonedNames lostNames) {
    Lexer lexer = tokens.lexer;
    Token previous = Token.END;
    String declared = null;
    while (!tokens.at(Token.END)) {
      Token token = lexer.token;
      boolean isOutermost = tokens.openBraces <= openBraces;
      if (lexer.start != start) {
        boolean resumes = token.startsStatement() && (lexer.startsLine || !inBody);
        if ((isOutermost && resumes && (lexer.startsLine || token.startsOuterStatement()))
            || (inBody && lexer.startsLine && token.startsOuterStatement())
            || (isOutermost && token == Token.RIGHT_BRACE && openBraces > 0)) {
          break;
        }
      }
      if (token == Token.PASTE && declared != null) {
        lostNames.addDefsStartingWith(declared);
      }
      declared = token == Token.NAME && declares(previous) ? lexer.symbol.text : null;
      if (declared != null) {
        lostNames.add(declared);
        if (previous == Token.DEFM || previous == Token.NAME) {
          lostNames.addDefsStartingWith(declared);
        }
      }
      previous = token;
      // A string left open has swallowed the semicolon at the end of its line.
      boolean endsItem =
          token == Token.SEMICOLON
              || (token == Token.INVALID
                  && lexer.invalid != null
                  && lexer.invalid.tag().equals("unterminated-string"));
      tokens.advance();
      boolean endsBlock = token == Token.RIGHT_BRACE && !inBody && tokens.openBraces <= openBraces;
      if (inBody
          ? endsItem && startsItem(tokens)
          : ((endsItem && isOutermost) || endsBlock) && startsStatement(tokens)) {
        break;
      }
    }
    tokens.openBraces = openBraces;
  }

  /**
   * Whether a name after this token is being declared. A name in this position is a misspelt
   * keyword.
   */
  private static boolean declares(Token token) {
    return switch (token) {
      case CLASS, DEF, DEFM, DEFTYPE, DEFVAR, MULTICLASS, NAME -> true;
      default -> false;
    };
  }

  private static boolean startsStatement(Tokens tokens) {
    return tokens.lexer.token.startsStatement()
        || (tokens.at(Token.NAME) && tokens.lexer.startsLine);
  }

  private static boolean startsItem(Tokens tokens) {
    return switch (tokens.lexer.token) {
      case BIT, BITS, CODE, DAG, FIELD, INT, LIST, STRING_TYPE, NAME, RIGHT_BRACE -> true;
      default -> startsStatement(tokens);
    };
  }
}
