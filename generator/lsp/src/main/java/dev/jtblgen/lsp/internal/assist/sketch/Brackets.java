package dev.jtblgen.lsp.internal.assist.sketch;

import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pair of brackets in a value, of which the second may be missing. */
public final class Brackets {
  /** What brackets hold. */
  public enum Kind {
    /** The arguments of a class or multiclass. */
    ARGUMENTS,
    /** The operands of a bang operator. */
    OPERANDS,
    /** The type of an operator or of a list. */
    TYPE,
    DAG,
    LIST,
    SUBSCRIPT,
    BITS
  }

  private final Tokens tokens;
  private final Kind kind;
  private final @Nullable Brackets outer;
  private final int head;
  private final int opener;
  final int depth;
  final List<Integer> commas = new ArrayList<>(0);

  /** The closing bracket, or else the first token that is no longer inside. */
  int limit;

  boolean isClosed;

  Brackets(Tokens tokens, Kind kind, @Nullable Brackets outer, int head, int opener) {
    this.tokens = tokens;
    this.kind = kind;
    this.outer = outer;
    this.head = head;
    this.opener = opener;
    this.depth = outer == null ? 1 : outer.depth + 1;
  }

  public Kind kind() {
    return kind;
  }

  public @Nullable Brackets outer() {
    return outer;
  }

  /** The token that the brackets belong to: a class, an operator, or the token before them. */
  public int head() {
    return head;
  }

  public int opener() {
    return opener;
  }

  public boolean isClosedBy(int token) {
    return isClosed && token == limit;
  }

  /** The tokens, the brackets included. */
  public TokenRange extent() {
    return new TokenRange(tokens, opener, isClosed ? limit + 1 : limit);
  }

  /** The number of parts that commas separate, at least one. */
  public int size() {
    return commas.size() + 1;
  }

  /** A part between commas; empty if there is no such part. */
  public TokenRange part(int index) {
    if (index >= size()) {
      return new TokenRange(tokens, limit, limit);
    }
    return new TokenRange(
        tokens,
        (index == 0 ? opener : commas.get(index - 1)) + 1,
        index < commas.size() ? commas.get(index) : limit);
  }

  /** The index of the part that holds a token. */
  public int partOf(int token) {
    int found = Collections.binarySearch(commas, token);
    return found >= 0 ? found : -found - 1;
  }

  /** The name of a part that is written as {@code name = value}, or null. */
  public @Nullable String nameOf(int index) {
    TokenRange part = part(index);
    return part.size() > 1 && tokens.kind(part.from() + 1) == Token.EQUALS ? part.head() : null;
  }
}
