package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.SourceMap;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lang.token.Token;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parsers' view of the lexer: expectations, syntax errors and the bound on nesting. */
final class Tokens {
  /** Unwinds to the nearest statement or body item. */
  static final class SyntaxError extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient @Nullable Diagnostic diagnostic;

    SyntaxError(@Nullable Diagnostic diagnostic) {
      super(null, null, false, false);
      this.diagnostic = diagnostic;
    }

    /** This error, with the known word that is nearest to the one at {@code wrong}. */
    SyntaxError suggesting(Span wrong, List<String> known) {
      return diagnostic == null
          ? this
          : new SyntaxError(
              diagnostic
                  .at(wrong)
                  .suggesting(wrong.text(), known)
                  .at(diagnostic.span().orElse(wrong)));
    }
  }

  final Lexer lexer;
  final SourceMap sources;

  /** How deeply the current token is nested in statements and expressions. */
  int nesting;

  /** Braces opened minus braces closed so far, which tells recovery where a construct ends. */
  int openBraces;

  private int lastErrorStart = -1;

  Tokens(Lexer lexer, SourceMap sources) {
    this.lexer = lexer;
    this.sources = sources;
    lexer.advance();
  }

  boolean at(Token token) {
    return lexer.token == token;
  }

  void advance() {
    if (lexer.token == Token.LEFT_BRACE) {
      openBraces++;
    } else if (lexer.token == Token.RIGHT_BRACE) {
      openBraces--;
    }
    lexer.advance();
  }

  boolean accept(Token token) {
    if (lexer.token != token) {
      return false;
    }
    advance();
    return true;
  }

  void expect(Token token, String purpose) {
    if (!accept(token)) {
      throw expected(token.description() + " " + purpose);
    }
  }

  /** Expects the end of a list that a comma could also have continued. */
  void close(Token closer, long openerAt) {
    if (!accept(closer)) {
      Diagnostic error = expected("',' or " + closer.description()).diagnostic;
      throw new SyntaxError(
          error == null || at(Token.INVALID) || sources.onSameLine(openerAt, lexer.place())
              ? error
              : error.withNote(sources.span(openerAt), "to close this"));
    }
  }

  Expression.Name name(String what) {
    if (!at(Token.NAME)) {
      throw expected(what);
    }
    Expression.Name name = new Expression.Name(lexer.place(), lexer.symbol);
    advance();
    return name;
  }

  /** The place from an offset to the end of the token just consumed. */
  long since(int start) {
    return Place.of(start, lexer.previousEnd);
  }

  void nest() {
    if (++nesting > Limit.NESTING.most) {
      lexer.inputs.abandon(sources.span(lexer.place()), Limit.NESTING.message());
      throw new SyntaxError(null);
    }
  }

  SyntaxError expected(String what) {
    return expected(what, "");
  }

  SyntaxError expected(String what, String advice) {

    // Several open constructs may trip over one token, above all the end of the file.
    boolean isRepeat = lexer.start == lastErrorStart || (at(Token.END) && lexer.inputs.lostText);
    lastErrorStart = lexer.start;
    if (at(Token.INVALID) || isRepeat) {
      return new SyntaxError(at(Token.INVALID) ? lexer.invalid : null);
    }
    String found =
        at(Token.NAME)
            ? "'" + lexer.symbol + "'"
            : (lexer.token.keyword().isEmpty() ? "" : "the reserved word ")
                + lexer.token.description();
    return error(lexer.place(), "expected " + what + ", but found " + found + advice);
  }

  SyntaxError error(long at, String message) {
    return new SyntaxError(Diagnostic.error("syntax", sources.span(at), message));
  }

  /** Expects a semicolon. Where one was clearly just left out, says so there and reads on. */
  void semicolon(String after) {
    if (accept(Token.SEMICOLON)) {
      return;
    }
    if (!seemsToEndStatement()) {
      throw expected("';' after " + after);
    }
    lastErrorStart = lexer.start;
    Span gap = sources.span(Place.of(lexer.previousEnd, lexer.previousEnd));
    lexer.inputs.problems.add(
        Diagnostic.error("missing-semicolon", gap, "expected ';' after " + after));
  }

  private boolean seemsToEndStatement() {
    return switch (lexer.token) {
      case RIGHT_BRACE, BIT, BITS, CODE, DAG, FIELD, INT, LIST, STRING_TYPE, ELSE -> true;
      case END -> !lexer.inputs.lostText;
      case NAME -> lexer.startsLine;
      default -> lexer.token.startsStatement();
    };
  }
}
