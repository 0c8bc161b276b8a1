package dev.jtblgen.lang.internal.format;

import dev.jtblgen.lang.internal.format.Scope.Kind;
import dev.jtblgen.lang.token.Token;
import java.util.List;

/** Finds the scope of each item, in a file that is known to parse. */
final class Nesting {
  private Scope scope = Scope.FILE;

  /** Whether the last token was the {@code in}, {@code then} or {@code else} before a body. */
  private boolean awaitsBody;

  private Nesting() {}

  static void find(List<Item> items) {
    link(items);
    Nesting nesting = new Nesting();
    for (Item item : items) {
      item.scope = nesting.scope;
      if (item.isCode()) {
        nesting.read(item);
      }
    }
  }

  private static void link(List<Item> items) {
    Item code = null;
    for (Item item : items) {
      item.previousCode = code;
      code = item.isCode() ? item : code;
    }
    code = null;
    for (int i = items.size() - 1; i >= 0; i--) {
      Item item = items.get(i);
      item.nextCode = code;
      code = item.isCode() ? item : code;
    }
  }

  private void read(Item item) {
    boolean isBody = awaitsBody;
    awaitsBody = false;
    boolean betweenStatements = scope.kind == Kind.FILE || scope.kind == Kind.BLOCK;
    if (betweenStatements
        ? item.kind != Token.RIGHT_BRACE
        : isBody && item.kind != Token.LEFT_BRACE) {
      scope = new Scope(Kind.STATEMENT, item, scope);
      item.scope = scope;
    }
    switch (item.kind) {
      case LEFT_BRACE -> open(item, isBody || hasBlock(scope) ? Kind.BLOCK : Kind.BRACKETS);
      case LEFT_BRACKET, LEFT_PAREN, LESS -> open(item, Kind.BRACKETS);
      case RIGHT_BRACE, RIGHT_BRACKET, RIGHT_PAREN, GREATER -> close(item);
      case IN, THEN, ELSE -> awaitsBody = true;
      case SEMICOLON -> endStatement(item);
      case STRING -> {
        if (scope.kind == Kind.STATEMENT && scope.opener().kind == Token.INCLUDE) {
          endStatement(item);
        }
      }
      default -> {}
    }
  }

  private static boolean hasBlock(Scope scope) {
    return scope.kind == Kind.STATEMENT
        && switch (scope.opener().kind) {
          // A brace comes first only if an include stands between the brace and its statement.
          case CLASS, DEF, DEFSET, MULTICLASS, LEFT_BRACE -> true;
          default -> false;
        };
  }

  private void open(Item opener, Kind kind) {
    scope = new Scope(kind, opener, scope);
    opener.inner = scope;
    scope.first = opener.nextCode;
  }

  private void close(Item closer) {
    closer.inner = scope;
    scope.first = scope.first == closer ? null : scope.first;
    scope = scope.parent();
    closer.scope = scope;
    if (closer.isBlockBrace()) {
      endStatement(closer);
    }
  }

  /** Ends the statement, and those of which it is the whole body. */
  private void endStatement(Item last) {
    boolean hasElse = last.nextCode != null && last.nextCode.kind == Token.ELSE;
    Item bodyStart = last.inner == null ? last : last.inner.opener();
    while (scope.kind == Kind.STATEMENT && !(hasElse && bodyStart.follows(Token.THEN))) {
      bodyStart = scope.opener();
      scope = scope.parent();
    }
  }
}
