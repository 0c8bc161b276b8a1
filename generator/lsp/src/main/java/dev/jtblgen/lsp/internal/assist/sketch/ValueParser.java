package dev.jtblgen.lsp.internal.assist.sketch;

import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.assist.sketch.Brackets.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Finds the end of a value and pairs its brackets. A token that no value can hold, such as {@code
 * def} or a semicolon, closes all brackets, so a missing bracket spoils only its own statement.
 */
final class ValueParser {
  private final SketchBuilder builder;
  private final Tokens tokens;

  ValueParser(SketchBuilder builder) {
    this.builder = builder;
    this.tokens = builder.tokens;
  }

  TokenRange value() {
    return run(Role.VALUE, true);
  }

  /** The name or a parent of a record, after which a brace starts the body. */
  TokenRange beforeBody(Role role) {
    return run(role, false);
  }

  /** The bits that a {@code let} sets, if it names any. */
  TokenRange bitRange() {
    int first = builder.next;
    if ((builder.at(Token.LESS) || builder.at(Token.LEFT_BRACE)) && !endsEveryValue()) {
      open(Kind.BITS, first - 1);
      while (builder.brackets != null && !endsEveryValue() && step(Role.VALUE)) {}
      abandonDownTo(null);
    }
    return builder.since(first);
  }

  TokenRange type(Role firstRole) {
    int first = builder.next;
    int open = 0;
    boolean takesType = true;
    while (takesType && (builder.at(Token.NAME) || Keywords.isType(builder.kind()))) {
      Token word = builder.kind();
      builder.take(open == 0 ? firstRole : Role.TYPE);
      boolean hasBrackets =
          (word == Token.LIST || word == Token.BITS) && builder.accept(Token.LESS);
      open += hasBrackets ? 1 : 0;
      takesType = hasBrackets && word == Token.LIST;
      if (hasBrackets && !takesType && !builder.accept(Token.INTEGER)) {
        builder.accept(Token.NAME);
      }
    }
    while (open > 0 && builder.accept(Token.GREATER)) {
      open--;
    }
    return builder.since(first);
  }

  /** Whether a token that has been taken is the last of a value, as far as one can tell. */
  boolean endsValue(int token) {
    return switch (tokens.kind(token)) {
      case NAME, DOLLAR_NAME, INTEGER, BINARY, STRING, CODE_BLOCK, QUESTION, TRUE, FALSE -> true;
      case RIGHT_PAREN, RIGHT_BRACKET, RIGHT_BRACE, GREATER ->
          builder.sketch.brackets(token) != null;
      default -> false;
    };
  }

  private TokenRange run(Role role, boolean takesBraces) {
    int first = builder.next;
    while (!endsEveryValue()) {
      boolean isOutermost = builder.brackets == null;
      if (isOutermost && endsOutermostValue(first, takesBraces)) {
        break;
      }
      boolean keepsRole = builder.next == first || role == Role.RECORD_NAME;
      if (!step(isOutermost && keepsRole ? role : Role.VALUE)) {
        break;
      }
    }
    abandonDownTo(null);
    return builder.since(first);
  }

  private boolean endsEveryValue() {
    Token kind = builder.kind();
    Brackets open = builder.brackets;
    if (Keywords.isType(kind)) {
      return open == null || open.kind() != Kind.TYPE;
    }
    return switch (kind) {
      case END, SEMICOLON, IN, THEN, FIELD -> true;
      case LEFT_BRACE -> {
        Token following = tokens.kind(builder.next + 1);
        yield Keywords.startsStatement(following) || Keywords.startsField(following);
      }
      default -> Keywords.startsStatement(kind);
    };
  }

  private boolean endsOutermostValue(int first, boolean takesBraces) {
    return switch (builder.kind()) {
      case COMMA, COLON, EQUALS, GREATER -> true;
      case LEFT_BRACE -> !takesBraces;
      case NAME -> builder.next > first && endsValue(builder.next - 1);
      default -> false;
    };
  }

  /** Consumes one token. At a brace that closes a block, it consumes nothing and returns false. */
  private boolean step(Role role) {
    int previous = builder.next - 1;
    Brackets open = builder.brackets;
    switch (builder.kind()) {
      case NAME -> builder.take(roleOfName(role));
      case LEFT_BRACE -> open(Kind.BITS, previous);
      case LEFT_BRACKET -> open(followsValue() ? Kind.SUBSCRIPT : Kind.LIST, previous);
      case LESS -> open(tokens.kind(previous) == Token.NAME ? Kind.ARGUMENTS : Kind.TYPE, previous);
      case LEFT_PAREN -> {
        Brackets type = builder.sketch.brackets(previous);
        int head = type != null && tokens.kind(previous) == Token.GREATER ? type.head() : previous;
        open(tokens.kind(head) == Token.BANG ? Kind.OPERANDS : Kind.DAG, head);
      }
      case RIGHT_PAREN -> close(Token.LEFT_PAREN);
      case RIGHT_BRACKET -> close(Token.LEFT_BRACKET);
      case GREATER -> close(Token.LESS);
      case RIGHT_BRACE -> {
        if (find(Token.LEFT_BRACE) == null) {
          return false;
        }
        close(Token.LEFT_BRACE);
      }
      default -> {
        if (open != null && builder.at(Token.COMMA)) {
          open.commas.add(builder.next);
        }
        builder.take(Role.NONE);
      }
    }
    return true;
  }

  /** Whether the next token continues a value. The first operand of a dag does not. */
  private boolean followsValue() {
    Brackets open = builder.brackets;
    boolean mayStartOperand = open != null && open.kind() == Kind.DAG && open.size() == 1;
    return endsValue(builder.next - 1) && !mayStartOperand;
  }

  private Role roleOfName(Role outermost) {
    Token previous = tokens.kind(builder.next - 1);
    Brackets open = builder.brackets;
    if (previous == Token.DOT) {
      return Role.MEMBER;
    } else if (open == null) {
      return outermost;
    } else if (followsValue()) {
      return Role.NONE;
    } else if (open.kind() == Kind.TYPE) {
      return tokens.kind(open.head()) == Token.BITS ? Role.NONE : Role.TYPE;
    } else if (open.kind() == Kind.DAG && previous == Token.LEFT_PAREN) {
      return Role.DAG_OPERATOR;
    } else if (open.kind() == Kind.DAG && previous == Token.COLON) {
      return Role.DAG_NAME;
    } else if (open.kind() == Kind.ARGUMENTS && tokens.kind(builder.next + 1) == Token.EQUALS) {
      return Role.ARGUMENT_NAME;
    }
    for (Binder binder : Binder.of(open, tokens)) {
      if (binder.variable() == open.size() - 1) {
        return Role.OPERATOR_VARIABLE;
      }
    }
    return Role.VALUE;
  }

  private void open(Kind kind, int head) {
    Brackets outer = builder.brackets;
    if (outer == null || outer.depth < SketchBuilder.DEEPEST) {
      Brackets inner = new Brackets(tokens, kind, outer, head, builder.next);
      builder.sketch.brackets.add(inner);
      builder.brackets = inner;
    }
    builder.take(Role.NONE);
  }

  private @Nullable Brackets find(Token opener) {
    Brackets open = builder.brackets;
    while (open != null && tokens.kind(open.opener()) != opener) {
      open = open.outer();
    }
    return open;
  }

  private void close(Token opener) {
    Brackets closed = find(opener);
    if (closed == null) {
      builder.take(Role.NONE);
      return;
    }
    abandonDownTo(closed);
    closed.limit = builder.next;
    closed.isClosed = true;
    builder.take(Role.NONE);
    builder.brackets = closed.outer();
  }

  private void abandonDownTo(@Nullable Brackets kept) {
    for (Brackets open = builder.brackets; open != null && open != kept; open = open.outer()) {
      open.limit = builder.next;
    }
    builder.brackets = kept;
  }
}
