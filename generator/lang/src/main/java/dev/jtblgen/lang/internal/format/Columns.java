package dev.jtblgen.lang.internal.format;

import dev.jtblgen.lang.internal.format.Scope.Kind;
import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the columns of tables: like cells, in nearby lines, that start or end at the same place.
 */
final class Columns {
  /** How strongly a column shows that the author meant it, the weakest first. */
  enum Evidence {
    NONE,
    /** The cells all have the same padding. */
    EVEN,
    /** The same, but the gaps are wide, and the cells are several or are the colons of records. */
    TELLING,
    /** It took different amounts of padding to align the cells. */
    UNEVEN
  }

  /** Any cells can align across this many lines of code. */
  private static final int NEAR = 3;

  /** Cells that are both padded, or that are in successive statements, align across this many. */
  private static final int FAR = 30;

  private static final int LONG_COLUMN = 3;
  private static final int CERTAIN_COLUMN = 6;

  /** Up to this much padding often aligns cells by chance, so they must be in the same field. */
  private static final int SLIGHT_PADDING = 2;

  private static final int MOST_PASSES = 4;
  private static final int MOST_TOKENS_IN_A_CELL = 12;

  /** What the cells of a column have in common. */
  private record Edge(int column, boolean isRight, Token kind, Token after, Token statement) {}

  /**
   * The start of a cell.
   *
   * @param row counts only lines with code
   * @param field the commas before the cell, in its line and its scope
   */
  private record Cell(Item item, int row, int field, int padding) {}

  private record LatestPadded(int row, List<Cell> column) {}

  private final List<List<Cell>> columns = new ArrayList<>();
  private final Map<Edge, List<Cell>> latest = new HashMap<>();
  private final Map<Edge, LatestPadded> latestPadded = new HashMap<>();
  private final Map<Item, Evidence> evidence = new HashMap<>();

  private final Set<Line> untidy = new HashSet<>();

  /** The lines must be indented, and still have the author's gaps. */
  Columns(List<Line> lines) {
    int row = 0;
    for (Line line : lines) {
      if (line.code != null) {
        addCells(line, row++);
      }
    }
    columns.removeIf(column -> column.stream().allMatch(cell -> cell.padding == 0));
    // A row that one pass finds untidy may have been all that made another row look tidy.
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      evidence.clear();
      columns.forEach(this::judge);
      if (!untidy.addAll(lines.stream().filter(this::isUntidy).toList())) {
        break;
      }
    }
  }

  /** Whether a gap is unusual though it aligns nothing. Some slips are common in good tables. */
  private boolean isUntidy(Line line) {
    List<Item> items = line.items;
    for (int i = 1; i < items.size() && !items.get(i).isTrailingComment(); i++) {
      Item item = items.get(i);
      int padding = Spacing.padding(items.get(i - 1), item);
      boolean isSlip =
          padding < 0
              ? item.follows(Token.COMMA) || item.kind == Token.COLON || item.isBlockBrace()
              : padding == 1 && item.kind == Token.LESS;
      if (padding != 0 && !isSlip && of(item) == Evidence.NONE) {
        return true;
      }
    }
    return false;
  }

  Evidence of(Item item) {
    return evidence.getOrDefault(item, Evidence.NONE);
  }

  private void addCells(Line line, int row) {
    List<Item> items = line.items;
    Token statement = family(line.base);
    Map<Scope, Integer> commas = new HashMap<>();
    for (int i = 0; i < items.size() && !items.get(i).isTrailingComment(); i++) {
      Item item = items.get(i);
      int field = commas.getOrDefault(item.scope, 0);
      if (item.kind == Token.COMMA) {
        commas.put(item.scope, field + 1);
      }
      Cell cell = new Cell(item, row, field, i == 0 ? 0 : Spacing.padding(items.get(i - 1), item));
      Token kind = kindOf(item);
      Token after = kind == Token.NAME ? separatorBefore(item) : kind;
      add(new Edge(item.column, false, kind, after, statement), cell);
      if (kind == Token.NAME) {
        add(new Edge(cellEnd(items, i), true, kind, after, statement), cell);
      }
    }
  }

  /** A table is one of records, or of fields and variables, or of some other statement. */
  private static Token family(Item start) {
    return switch (start.kind) {
      case CLASS, DEF, DEFM, MULTICLASS -> Token.DEF;
      case BIT, BITS, CODE, DAG, DEFVAR, FIELD, INT, LIST, NAME, STRING_TYPE -> Token.LET;
      default -> start.kind;
    };
  }

  /** Values and words are all alike, and each mark of punctuation is only like itself. */
  private static Token kindOf(Item item) {
    return switch (item.kind) {
      case COLON, COMMA, SEMICOLON, EQUALS, PASTE, LESS, IN -> item.kind;
      default -> item.closes() || item.isBlockBrace() ? item.kind : Token.NAME;
    };
  }

  private static Token separatorBefore(Item item) {
    Item previous = item.previousCode;
    if (previous == null) {
      return Token.NAME;
    }
    return switch (previous.kind) {
      case COLON, EQUALS, COMMA -> previous.kind;
      default -> previous.opens() ? Token.COMMA : Token.NAME;
    };
  }

  /** Where the text that starts at {@code index} ends: at a space, a comma or its scope's end. */
  private static int cellEnd(List<Item> items, int index) {
    Scope scope = items.get(index).scope;
    int last = index;
    while (last + 1 < items.size() && last - index < MOST_TOKENS_IN_A_CELL) {
      Item next = items.get(last + 1);
      boolean separates = next.kind == Token.COMMA || next.kind == Token.SEMICOLON;
      if (next.inner == scope || (next.scope == scope && (separates || next.oldGap > 0))) {
        break;
      }
      last++;
    }
    return items.get(last).end();
  }

  private void add(Edge edge, Cell cell) {
    List<Cell> column = latest.get(edge);
    if (column == null || !isNear(column.get(column.size() - 1), cell)) {
      column = new ArrayList<>(2);
      columns.add(column);
      latest.put(edge, column);
    }
    column.add(cell);
    if (cell.padding > 0) {
      LatestPadded earlier = latestPadded.get(edge);
      if (earlier != null && earlier.column != column && cell.row - earlier.row <= FAR) {
        earlier.column.addAll(column);
        column.clear();
        column = earlier.column;
        latest.put(edge, column);
      }
      latestPadded.put(edge, new LatestPadded(cell.row, column));
    }
  }

  private static boolean isNear(Cell above, Cell below) {
    int distance = below.row - above.row;
    if (distance > FAR || distance == 0) {
      return false;
    }
    return distance <= NEAR || areSuccessive(above.item.line().base, below.item.line().base);
  }

  /** Whether two statements follow each other directly. */
  private static boolean areSuccessive(Item first, Item second) {
    Item end = second.previousCode;
    return end != null
        && end.scope.kind == Kind.STATEMENT
        && end.scope.opener().line().base == first;
  }

  private void judge(List<Cell> column) {
    if (column.stream().anyMatch(cell -> cell.padding > SLIGHT_PADDING)) {
      weigh(column);
    } else {
      Map<Integer, List<Cell>> byField = new HashMap<>();
      for (Cell cell : column) {
        byField.computeIfAbsent(cell.field, any -> new ArrayList<>()).add(cell);
      }
      byField.values().forEach(this::weigh);
    }
  }

  /** Untidy rows often align by chance, so a column needs two tidy ones or many others. */
  private void weigh(List<Cell> column) {
    int least = Integer.MAX_VALUE;
    int most = Integer.MIN_VALUE;
    int tidy = 0;
    for (Cell cell : column) {
      least = Math.min(least, cell.padding);
      most = Math.max(most, cell.padding);
      tidy += isTidy(cell) ? 1 : 0;
    }
    Item first = column.get(0).item;
    boolean isLong = column.size() >= LONG_COLUMN;
    // A row that is too wide for its column may leave out the space after a comma.
    boolean isSqueezed = least < most && isLong && first.follows(Token.COMMA);
    if ((tidy < 2 && column.size() < CERTAIN_COLUMN) || (most <= 0 && !isSqueezed)) {
      return;
    }
    boolean followsKeyword =
        first.previousCode != null && first.previousCode.kind.startsStatement();
    boolean isTelling =
        first.oldGap > 1 && !followsKeyword && (isLong || first.kind == Token.COLON);
    Evidence even = isTelling ? Evidence.TELLING : Evidence.EVEN;
    Evidence found = least < most ? Evidence.UNEVEN : even;
    for (int i = 0; i < column.size(); i++) {
      Cell cell = column.get(i);
      if (belongs(column, i) && found.compareTo(of(cell.item)) > 0) {
        evidence.put(cell.item, found);
      }
    }
  }

  /** An untidy row is part of a table only between two of its rows, or beside a tidy one. */
  private boolean belongs(List<Cell> column, int index) {
    Cell cell = column.get(index);
    boolean hasAbove = index > 0 && isNear(column.get(index - 1), cell);
    boolean hasBelow = index + 1 < column.size() && isNear(cell, column.get(index + 1));
    return isTidy(cell)
        || (hasAbove && hasBelow)
        || (hasAbove && isTidy(column.get(index - 1)))
        || (hasBelow && isTidy(column.get(index + 1)));
  }

  private boolean isTidy(Cell cell) {
    return !untidy.contains(cell.item.line());
  }
}
