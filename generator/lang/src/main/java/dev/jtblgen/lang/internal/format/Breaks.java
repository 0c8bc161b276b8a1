package dev.jtblgen.lang.internal.format;

import dev.jtblgen.lang.token.Token;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps the author's line breaks, adds those that a block needs, and thins out blank lines. */
final class Breaks {
  /** For each block, and for the file, the line on which its latest statement started. */
  private final Map<Scope, Integer> latestStart = new HashMap<>();

  /** The blocks whose first statement is not on the line of the brace. */
  private final Set<Scope> tall = new HashSet<>();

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
          breaks.tall.add(parent);
        }
      }
      followsCode |= item.isCode();
    }
  }

  /** Nothing follows a statement of several lines, and a tall block ends on a line of its own. */
  private boolean needsBreak(Item item) {
    return item.startsStatement()
        ? latestStart.getOrDefault(item.scope.parent(), line) != line
        : item.closes() && tall.contains(item.inner);
  }

  /** A body may start beside its brace only if its later lines are aligned with that start. */
  private static void breakRaggedBlocks(List<Item> items) {
    Set<Scope> inline = new HashSet<>();
    boolean followsCode = false;
    for (Item item : items) {
      followsCode &= item.breaks == 0;
      if (item.startsStatement()) {
        Scope block = item.scope.parent();
        Item first = block.first;
        if (item == first && followsCode) {
          inline.add(block);
        } else if (first != null
            && !followsCode
            && first.oldColumn != item.oldColumn
            && inline.remove(block)) {
          first.breaks = 1;
        }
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
