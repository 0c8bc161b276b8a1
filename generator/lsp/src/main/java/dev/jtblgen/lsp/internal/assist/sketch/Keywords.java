package dev.jtblgen.lsp.internal.assist.sketch;

import dev.jtblgen.lang.token.Token;
import java.util.List;

/** Where each reserved word may stand. */
public final class Keywords {
  /** The words that may follow {@code let}. They are not reserved. */
  public static final List<String> LET_MODES = List.of("append", "prepend");

  private Keywords() {}

  public static boolean isType(Token kind) {
    return switch (kind) {
      case BIT, BITS, CODE, DAG, INT, LIST, STRING_TYPE -> true;
      default -> false;
    };
  }

  public static boolean startsField(Token kind) {
    return kind == Token.FIELD || isType(kind);
  }

  /** Whether this starts a statement that may also stand in a record's body. */
  public static boolean startsSharedStatement(Token kind) {
    return kind.startsStatement() && !kind.startsOuterStatement();
  }

  /**
   * Whether this starts a statement that cannot stand in a record's body. A sketch takes {@code
   * else} and {@code include} for such statements, which the parser does not.
   */
  public static boolean startsOuterStatement(Token kind) {
    return kind.startsOuterStatement() || kind == Token.ELSE || kind == Token.INCLUDE;
  }

  public static boolean startsStatement(Token kind) {
    return startsSharedStatement(kind) || startsOuterStatement(kind);
  }
}
