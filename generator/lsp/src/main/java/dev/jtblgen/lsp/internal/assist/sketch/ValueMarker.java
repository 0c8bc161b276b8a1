package dev.jtblgen.lsp.internal.assist.sketch;

import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.assist.sketch.Brackets.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Finds the end of a value and pairs its brackets. A token that no value can hold, such as {@code
 * def} or a semicolon, closes all brackets, so a missing bracket spoils only its own statement.
 */
final class ValueMarker {
  private final Marker marker;
  private final Tokens tokens;

  ValueMarker(Marker marker) {
    this.marker = marker;
    this.tokens = marker.tokens;
  }

  Run value() {
    return run(Role.VALUE, true);
  }

  /** The name or a parent of a record, after which a brace starts the body. */
  Run beforeBody(Role role) {
    return run(role, false);
  }

  /** The bits that a {@code let} sets, if it names any. */
  Run bitRange() {
    int first = marker.next;
    if ((marker.at(Token.LESS) || marker.at(Token.LEFT_BRACE)) && !endsEveryValue()) {
      open(Kind.BITS, first - 1);
      while (marker.brackets != null && !endsEveryValue() && step(Role.VALUE)) {}
      abandonDownTo(null);
    }
    return marker.since(first);
  }

  Run type(Role firstRole) {
    int first = marker.next;
    int open = 0;
    boolean takesType = true;
    while (takesType && (marker.at(Token.NAME) || Keywords.isType(marker.kind()))) {
      Token word = marker.kind();
      marker.take(open == 0 ? firstRole : Role.TYPE);
      boolean hasBrackets = (word == Token.LIST || word == Token.BITS) && marker.accept(Token.LESS);
      open += hasBrackets ? 1 : 0;
      takesType = hasBrackets && word == Token.LIST;
      if (hasBrackets && !takesType && !marker.accept(Token.INTEGER)) {
        marker.accept(Token.NAME);
      }
    }
    while (open > 0 && marker.accept(Token.GREATER)) {
      open--;
    }
    return marker.since(first);
  }

  /** Whether a token that has been taken is the last of a value, as far as one can tell. */
  boolean endsValue(int token) {
    return switch (tokens.kind(token)) {
      case NAME, DOLLAR_NAME, INTEGER, BINARY, STRING, CODE_BLOCK, QUESTION, TRUE, FALSE -> true;
      case RIGHT_PAREN, RIGHT_BRACKET, RIGHT_BRACE, GREATER ->
          marker.sketch.brackets(token) != null;
      default -> false;
    };
  }

  private Run run(Role role, boolean takesBraces) {
    int first = marker.next;
    while (!endsEveryValue()) {
      boolean isOutermost = marker.brackets == null;
      if (isOutermost && endsOutermostValue(first, takesBraces)) {
        break;
      }
      boolean keepsRole = marker.next == first || role == Role.RECORD_NAME;
      if (!step(isOutermost && keepsRole ? role : Role.VALUE)) {
        break;
      }
    }
    abandonDownTo(null);
    return marker.since(first);
  }

  private boolean endsEveryValue() {
    Token kind = marker.kind();
    Brackets open = marker.brackets;
    if (Keywords.isType(kind)) {
      return open == null || open.kind() != Kind.TYPE;
    }
    return switch (kind) {
      case END, SEMICOLON, IN, THEN, FIELD -> true;
      case LEFT_BRACE -> {
        Token following = tokens.kind(marker.next + 1);
        yield Keywords.startsStatement(following) || Keywords.startsField(following);
      }
      default -> Keywords.startsStatement(kind);
    };
  }

  private boolean endsOutermostValue(int first, boolean takesBraces) {
    return switch (marker.kind()) {
      case COMMA, COLON, EQUALS, GREATER -> true;
      case LEFT_BRACE -> !takesBraces;
      case NAME -> marker.next > first && endsValue(marker.next - 1);
      default -> false;
    };
  }

  /** Takes a token, unless that is a brace that closes a block. */
  private boolean step(Role role) {
    int previous = marker.next - 1;
    Brackets open = marker.brackets;
    switch (marker.kind()) {
      case NAME -> marker.take(roleOfName(role));
      case LEFT_BRACE -> open(Kind.BITS, previous);
      case LEFT_BRACKET -> open(followsValue() ? Kind.SUBSCRIPT : Kind.LIST, previous);
      case LESS -> open(tokens.kind(previous) == Token.NAME ? Kind.ARGUMENTS : Kind.TYPE, previous);
      case LEFT_PAREN -> {
        Brackets type = marker.sketch.brackets(previous);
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
        if (open != null && marker.at(Token.COMMA)) {
          open.commas.add(marker.next);
        }
        marker.take(Role.NONE);
      }
    }
    return true;
  }

  /** Whether the next token continues a value. The first operand of a dag does not. */
  private boolean followsValue() {
    Brackets open = marker.brackets;
    boolean mayStartOperand = open != null && open.kind() == Kind.DAG && open.size() == 1;
    return endsValue(marker.next - 1) && !mayStartOperand;
  }

  private Role roleOfName(Role outermost) {
    Token previous = tokens.kind(marker.next - 1);
    Brackets open = marker.brackets;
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
    } else if (open.kind() == Kind.ARGUMENTS && tokens.kind(marker.next + 1) == Token.EQUALS) {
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
    Brackets outer = marker.brackets;
    if (outer == null || outer.depth < Marker.DEEPEST) {
      Brackets inner = new Brackets(tokens, kind, outer, head, marker.next);
      marker.sketch.brackets.add(inner);
      marker.brackets = inner;
    }
    marker.take(Role.NONE);
  }

  private @Nullable Brackets find(Token opener) {
    Brackets open = marker.brackets;
    while (open != null && tokens.kind(open.opener()) != opener) {
      open = open.outer();
    }
    return open;
  }

  private void close(Token opener) {
    Brackets closed = find(opener);
    if (closed == null) {
      marker.take(Role.NONE);
      return;
    }
    abandonDownTo(closed);
    closed.limit = marker.next;
    closed.isClosed = true;
    marker.take(Role.NONE);
    marker.brackets = closed.outer();
  }

  private void abandonDownTo(@Nullable Brackets kept) {
    for (Brackets open = marker.brackets; open != null && open != kept; open = open.outer()) {
      open.limit = marker.next;
    }
    marker.brackets = kept;
  }
}
