package dev.jtblgen.lang.internal.format;

import dev.jtblgen.lang.internal.format.Scope.Kind;
import dev.jtblgen.lang.token.Token;

/** Says whether a space belongs between two neighbours on a line, outside a table. */
final class Spacing {
  private Spacing() {}

  static int between(Item left, Item right) {
    return hasSpace(left, right) ? 1 : 0;
  }

  /** The author's spaces beyond the usual; negative if a space is missing. */
  static int padding(Item left, Item right) {
    return right.oldGap - between(left, right);
  }

  private static boolean hasSpace(Item left, Item right) {
    if (right.kind == Token.COMMA || right.kind == Token.SEMICOLON) {
      return false;
    } else if (right.isTrailingComment()) {
      return true;
    } else if (left.isBlockBrace() || right.isBlockBrace()) {
      return left.inner != right.inner;
    } else if (left.opens() || right.closes()) {
      return padsBits(left.opens() ? left : right, left.opens() ? right : left);
    } else if (!left.isCode() || !right.isCode()) {
      // A comment may name an argument, as in /*size=*/4.
      return left.kind == Token.COMMA || right.oldGap > 0;
    } else if (left.kind == Token.COMMA) {
      return true;
    } else if (isOptionallySpaced(left) || isOptionallySpaced(right)) {
      return isSpaced(isOptionallySpaced(left) ? left : right);
    } else if (left.kind == Token.COLON) {
      return right.kind != Token.DOLLAR_NAME;
    } else if (left.kind == Token.DOT || left.kind == Token.ELLIPSIS) {
      return false;
    }
    return switch (right.kind) {
      case DOT, ELLIPSIS, LESS -> false;
      case COLON -> hasSpaceBeforeColon(right);
      case LEFT_PAREN -> !endsOperator(left);
      case LEFT_BRACE, LEFT_BRACKET -> !endsValue(left);
      // In 7-4 the hyphen is the sign of the second number.
      case INTEGER -> !(right.text.startsWith("-") && endsValue(left) && !isDag(right.scope));
      default -> true;
    };
  }

  /** Without the space, a list of bit sequences would start a code block. */
  private static boolean padsBits(Item bracket, Item neighbour) {
    Scope scope = bracket.inner;
    return scope != null
        && scope.first != null
        && scope.first.kind == Token.LEFT_BRACE
        && scope.opener().kind == Token.LEFT_BRACKET
        && (neighbour == scope.first || neighbour.kind == Token.RIGHT_BRACE);
  }

  /** The infix tokens that LLVM writes as often with spaces as without. */
  private static boolean isOptionallySpaced(Item item) {
    return item.kind == Token.PASTE
        || item.kind == Token.MINUS
        || (item.kind == Token.EQUALS && isNamedArgument(item));
  }

  private static boolean isNamedArgument(Item equals) {
    Item name = equals.previousCode;
    return equals.scope.kind == Kind.BRACKETS
        && name != null
        && (name.follows(Token.COMMA) || name.follows(Token.LESS));
  }

  /**
   * A space on one side means one on both. A {@code #} that starts a line must not look like a
   * directive.
   */
  private static boolean isSpaced(Item infix) {
    return infix.oldGap > 0
        || infix == infix.line().code
        || (infix.nextCode != null && infix.nextCode.oldGap > 0);
  }

  private static boolean hasSpaceBeforeColon(Item colon) {
    return colon.scope.kind == Kind.STATEMENT || (!isDag(colon.scope) && colon.oldGap > 0);
  }

  static boolean isDag(Scope scope) {
    if (scope.kind != Kind.BRACKETS || scope.opener().kind != Token.LEFT_PAREN) {
      return false;
    }
    Item before = scope.opener().previousCode;
    return before == null || !endsOperator(before);
  }

  /** Whether this is a bang operator, or the end of its type. */
  private static boolean endsOperator(Item item) {
    return item.kind == Token.BANG
        || (item.kind == Token.GREATER
            && item.inner != null
            && item.inner.opener().follows(Token.BANG));
  }

  /** Whether a token that follows a value in a dag starts another, and is no suffix. */
  static boolean startsArgument(Item previous, Item item) {
    return switch (item.kind) {
      case LESS, DOT, COLON, PASTE, LEFT_BRACE, LEFT_BRACKET -> false;
      default -> !endsOperator(previous);
    };
  }

  static boolean endsValue(Item item) {
    return switch (item.kind) {
      case NAME, INTEGER, BINARY, STRING, CODE_BLOCK, QUESTION, TRUE, FALSE, DOLLAR_NAME -> true;
      default -> item.closes();
    };
  }
}
