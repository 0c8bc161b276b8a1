package dev.jtblgen.lang.internal.format;

import dev.jtblgen.lang.internal.format.Columns.Cell;
import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides which columns the author aligned on purpose, and which align by chance. */
final class Alignments {
  /** How strongly a column shows that the author meant it, the weakest first. */
  enum Evidence {
    NONE,
    /** The cells all have the same padding. */
    EVEN,
    /**
     * As {@link #EVEN}, but the gaps are wider than one space, and the column is long or holds the
     * colons of records.
     */
    EVEN_AND_WIDE,
    /** No cell is padded, but those in rows that are too wide lack the space after a comma. */
    SQUEEZED,
    /** It took different amounts of padding to align the cells. */
    UNEVEN
  }

  /** A row with more evenly padded columns than this is loosely spaced text, and no table. */
  static final int MOST_EVEN_COLUMNS = 2;

  private static final int LONG_COLUMN = 3;

  /** This many consecutive rows that align with different padding are certainly a table. */
  private static final int CERTAIN_RUN = 5;

  /** Up to this much padding often aligns cells by chance, so they must be in the same field. */
  private static final int SLIGHT_PADDING = 2;

  private static final int MOST_PASSES = 4;

  private final Map<Item, Evidence> evidence = new HashMap<>();
  private final Set<Line> untidy = new HashSet<>();

  /** The lines must be indented, and still have the author's gaps. */
  Alignments(List<Line> lines) {
    List<List<Cell>> columns = Columns.of(lines);
    Set<Line> rows = new HashSet<>();
    columns.forEach(column -> column.forEach(cell -> rows.add(cell.item().line())));
    // Repeats, since a row that one pass finds untidy may be all that made another row look tidy.
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      evidence.clear();
      columns.forEach(this::judge);
      if (!untidy.addAll(rows.stream().filter(this::isUntidy).toList())) {
        break;
      }
    }
  }

  /**
   * Whether a line has an unusual gap that aligns nothing. A few mistakes that are common in real
   * tables, such as a missing space after a comma, do not count.
   */
  private boolean isUntidy(Line line) {
    List<Item> items = line.items;
    int even = 0;
    boolean hasUsualSpace = false;
    for (int i = 1; i < items.size() && !items.get(i).isTrailingComment(); i++) {
      Item item = items.get(i);
      int padding = Spacing.padding(items.get(i - 1), item);
      boolean besideBrace = item.isBlockBrace() || items.get(i - 1).isBlockBrace();
      boolean isCommonMistake =
          padding < 0
              ? item.follows(Token.COMMA) || item.kind == Token.COLON || besideBrace
              : padding == 1 && item.kind == Token.LESS;
      if (padding != 0 && !isCommonMistake && of(item) == Evidence.NONE) {
        return true;
      }
      hasUsualSpace |= item.oldGap == 1;
      even +=
          !isCommonMistake && (of(item) == Evidence.EVEN || of(item) == Evidence.EVEN_AND_WIDE)
              ? 1
              : 0;
    }
    return even > MOST_EVEN_COLUMNS && !hasUsualSpace;
  }

  Evidence of(Item item) {
    return evidence.getOrDefault(item, Evidence.NONE);
  }

  private void judge(List<Cell> column) {
    if (column.stream().anyMatch(cell -> cell.padding() > SLIGHT_PADDING)) {
      weigh(column);
    } else {
      Map<Integer, List<Cell>> byField = new HashMap<>();
      for (Cell cell : column) {
        byField.computeIfAbsent(cell.field(), any -> new ArrayList<>()).add(cell);
      }
      byField.values().forEach(this::weigh);
    }
  }

  /**
   * Records the evidence for one column. Untidy rows often align by chance, so the column needs two
   * tidy rows or a long run of rows.
   */
  private void weigh(List<Cell> column) {
    int least = Integer.MAX_VALUE;
    int most = Integer.MIN_VALUE;
    int tidy = 0;
    for (Cell cell : column) {
      least = Math.min(least, cell.padding());
      most = Math.max(most, cell.padding());
      tidy += isTidy(cell) ? 1 : 0;
    }
    Item first = column.get(0).item();
    boolean isLong = column.size() >= LONG_COLUMN;
    boolean isSqueezed = least < most && isLong && first.follows(Token.COMMA);
    boolean isCredible = tidy >= 2 || (least < most && longestRun(column) >= CERTAIN_RUN);
    // After a keyword, padding can only make up for a longer word or name in another row.
    boolean isNeedless = least > 0 && followsKeyword(first);
    if (!isCredible || isNeedless || (most <= 0 && !isSqueezed)) {
      return;
    }
    boolean isWide =
        first.oldGap > 1 && (first.kind == Token.COLON || (isLong && !isDeclaredName(first)));
    Evidence even = isWide ? Evidence.EVEN_AND_WIDE : Evidence.EVEN;
    Evidence found = most <= 0 ? Evidence.SQUEEZED : least < most ? Evidence.UNEVEN : even;
    for (int i = 0; i < column.size(); i++) {
      Cell cell = column.get(i);
      if (belongs(column, i) && found.compareTo(of(cell.item())) > 0) {
        evidence.put(cell.item(), found);
      }
    }
  }

  private static boolean followsKeyword(Item item) {
    return item.previousCode != null && item.previousCode.kind.startsStatement();
  }

  private static boolean isDeclaredName(Item item) {
    return item.kind == Token.NAME
        && item.scope.kind == Scope.Kind.STATEMENT
        && !item.follows(Token.COLON)
        && !item.follows(Token.COMMA)
        && !item.follows(Token.EQUALS);
  }

  private static int longestRun(List<Cell> column) {
    int longest = 1;
    int run = 1;
    for (int i = 1; i < column.size(); i++) {
      run = Columns.areAdjacent(column.get(i - 1), column.get(i)) ? run + 1 : 1;
      longest = Math.max(longest, run);
    }
    return longest;
  }

  /**
   * A tidy row is part of a table unless the rows beside it are padded to other places. An untidy
   * row is part of one only between two of its rows, or beside a tidy one.
   */
  private boolean belongs(List<Cell> column, int index) {
    Cell cell = column.get(index);
    boolean hasAbove = index > 0 && Columns.areAdjacent(column.get(index - 1), cell);
    boolean hasBelow =
        index + 1 < column.size() && Columns.areAdjacent(cell, column.get(index + 1));
    return (isTidy(cell) && (hasAbove || hasBelow || !cell.hasPaddedNeighbour()))
        || (hasAbove && hasBelow)
        || (hasAbove && isTidy(column.get(index - 1)))
        || (hasBelow && isTidy(column.get(index + 1)));
  }

  private boolean isTidy(Cell cell) {
    return !untidy.contains(cell.item().line());
  }
}
