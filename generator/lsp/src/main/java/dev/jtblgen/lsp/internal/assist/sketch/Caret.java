package dev.jtblgen.lsp.internal.assist.sketch;

import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lang.token.Token;

/**
 * The caret, as a token of a sketch. If the caret is between tokens, an empty name is inserted
 * there, and the role of that name says what may be typed.
 */
public record Caret(Sketch sketch, int token, int offset) {
  public static Caret at(Tokens tokens, int offset) {
    int next = tokens.firstStartingFrom(offset);
    int previous = next - 1;
    int token = isTypingIn(tokens, previous, offset) ? previous : next;
    if (tokens.isWord(token) && tokens.start(token) <= offset) {
      // The start of a name may spell a keyword, as that of `ins` does.
      return new Caret(Sketch.of(tokens.withNameInPlaceOf(token)), token, offset);
    }
    Tokens marked = token == previous ? tokens : tokens.withEmptyName(token, offset);
    return new Caret(Sketch.of(marked), token, offset);
  }

  private static boolean isTypingIn(Tokens tokens, int token, int offset) {
    if (token < 0 || offset != tokens.end(token)) {
      return token >= 0 && offset < tokens.end(token);
    }
    return switch (tokens.kind(token)) {
      case BANG, DOLLAR_NAME, INTEGER, BINARY -> true;
      default -> tokens.isWord(token) || tokens.isUnclosed(token);
    };
  }

  public Tokens tokens() {
    return sketch.tokens();
  }

  public Token kind() {
    return tokens().kind(token);
  }

  public Role role() {
    return sketch.role(token);
  }

  public Node node() {
    return sketch.node(token);
  }

  /** The whole token. */
  public Span span() {
    return new TokenRange(tokens(), token, token + 1).span();
  }

  /** The part of the token before the caret. */
  public String prefix() {
    return tokens().file().text(tokens().start(token), offset);
  }
}
