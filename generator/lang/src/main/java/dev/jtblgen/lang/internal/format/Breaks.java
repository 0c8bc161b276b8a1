package dev.jtblgen.lang.internal.format;

import dev.jtblgen.lang.internal.format.Scope.Kind;
import dev.jtblgen.lang.token.Token;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps the author's line breaks, adds those that a block needs, and removes extra blank lines. */
final class Breaks {
  /** For each block, and for the file, the line on which its latest statement started. */
  private final Map<Scope, Integer> latestStart = new HashMap<>();

  /** The blocks whose first statement is not on the line of the brace. */
  private final Set<Scope> tallBlocks = new HashSet<>();

  private int line;

  private Breaks() {}

  static void choose(List<Item> items) {
    breakRaggedBlocks(items);
    Breaks breaks = new Breaks();
    boolean followsCode = false;
    for (int i = 0; i < items.size(); i++) {
      Item item = items.get(i);
      if (followsCode && item.breaks == 0 && breaks.needsBreak(item)) {
        item.breaks = 1;
      } else if (followsCode && belongsOnLineOf(items.get(i - 1), item)) {
        item.breaks = 0;
      }
      if (item.breaks > 0) {
        item.breaks = item.breaks > 1 && allowsBlankLine(items.get(i - 1), item) ? 2 : 1;
        item.gap = 0;
        breaks.line++;
        followsCode = false;
      }
      if (item.startsStatement()) {
        Scope parent = item.scope.parent();
        breaks.latestStart.put(parent, breaks.line);
        if (parent.first == item && !followsCode) {
          breaks.tallBlocks.add(parent);
        }
      }
      followsCode |= item.isCode();
    }
  }

  /**
   * Whether an item must start a line. A statement must if it follows a block or a statement of
   * several lines, and so must the closing brace of a block whose body starts on a new line.
   */
  private boolean needsBreak(Item item) {
    if (!item.startsStatement()) {
      return item.closes() && tallBlocks.contains(item.inner);
    }
    Scope parent = item.scope.parent();
    boolean followsBlock =
        item.follows(Token.RIGHT_BRACE)
            && (parent.kind == Kind.FILE || tallBlocks.contains(parent));
    return followsBlock
        || (parent.kind != Kind.STATEMENT && latestStart.getOrDefault(parent, line) != line);
  }

  /**
   * Whether an item moves up to the line before. That is so for the opening brace of a block whose
   * body starts on a new line, and for an {@code else} after a closing brace.
   */
  private static boolean belongsOnLineOf(Item before, Item item) {
    if (item.kind == Token.ELSE) {
      return before.kind == Token.RIGHT_BRACE && before.breaks > 0;
    }
    return item.isBlockBrace()
        && item.opens()
        && !item.startsStatement()
        && item.nextCode != null
        && item.nextCode.breaks > 0
        && before.isCode()
        && before.oldEnd + " {".length() <= Line.WIDTH;
  }

  /** A body may start beside its brace only if its later lines are aligned with that start. */
  private static void breakRaggedBlocks(List<Item> items) {
    Map<Scope, Item> besideBrace = new HashMap<>();
    boolean followsCode = false;
    for (Item item : items) {
      followsCode &= item.breaks == 0;
      Scope block = item.startsStatement() ? item.scope.parent() : item.inner;
      Item first = besideBrace.get(block);
      if (first != null && !followsCode && (item.closes() || item.oldColumn != first.oldColumn)) {
        first.breaks = 1;
      } else if (followsCode && item.startsStatement() && item.scope.parent().first == item) {
        besideBrace.put(block, item);
      }
      followsCode |= item.isCode();
    }
  }

  /**
   * No blank line starts or ends a body, but a block that is a section of the file may have them.
   */
  private static boolean allowsBlankLine(Item before, Item after) {
    Item brace = after.closes() ? after : before.opens() ? before : null;
    return brace == null
        || (brace.isBlockBrace()
            && (brace.scope.opener().kind == Token.LET
                || brace.scope.opener().kind == Token.DEFSET));
  }
}
