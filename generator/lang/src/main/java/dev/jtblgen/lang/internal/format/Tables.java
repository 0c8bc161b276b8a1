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
 * Chooses the gaps in each line. A row of a table keeps the author's gaps up to its last column,
 * and all other gaps become those of {@link Spacing}.
 *
 * <p>Like cells in nearby lines that start or end at the same place form a column. The column is
 * deliberate if it took different amounts of padding to align them.
 */
final class Tables {
  /** Any cells can align across this many lines of code. */
  private static final int NEAR = 3;

  /** Cells that are both padded, or that are in successive statements, align across this many. */
  private static final int FAR = 30;

  /** This many rows with the same padding are a table, if that is their only padding. */
  private static final int LEAST_EVEN_ROWS = 3;

  private static final int MOST_TOKENS_IN_A_CELL = 12;

  /** What the cells of a column have in common. */
  private record Edge(int column, boolean isRight, Token kind, Token after) {}

  /**
   * The start of a cell.
   *
   * @param row counts only lines with code
   * @param padding the author's spaces beyond the usual; negative if a space is missing
   */
  private record Cell(Item item, int row, int padding) {}

  private record Padded(int row, List<Cell> column) {}

  private final List<List<Cell>> columns = new ArrayList<>();
  private final Map<Edge, List<Cell>> latest = new HashMap<>();

  private final Map<Edge, Padded> latestPadded = new HashMap<>();
  private final Set<Item> deliberate = new HashSet<>();
  private final Set<Item> aligned = new HashSet<>();

  private final Set<Item> inLongColumn = new HashSet<>();

  private Tables() {}

  /** The lines must be indented, and still have the author's gaps. */
  static void chooseGaps(List<Line> lines) {
    Tables tables = new Tables();
    int row = 0;
    for (Line line : lines) {
      if (line.code != null) {
        tables.addCells(line, row++);
      }
    }
    tables.columns.forEach(tables::judge);
    lines.forEach(tables::space);
  }

  private void addCells(Line line, int row) {
    List<Item> items = line.items;
    for (int i = 0; i < items.size(); i++) {
      Item item = items.get(i);
      if (isTrailingComment(item)) {
        break;
      }
      int padding = i == 0 ? 0 : padding(items, i);
      Token kind = kindOf(item);
      boolean isValue = kind == Token.NAME;
      Token after = isValue && item.previousCode != null ? separator(item.previousCode) : kind;
      Cell cell = new Cell(item, row, padding);
      add(new Edge(item.column, false, kind, after), cell);
      if (isValue) {
        add(new Edge(cellEnd(items, i), true, kind, after), cell);
      }
    }
  }

  private static boolean isTrailingComment(Item item) {
    return !item.isCode() && item == item.line().last();
  }

  private static int padding(List<Item> items, int index) {
    return items.get(index).oldGap - Spacing.between(items.get(index - 1), items.get(index));
  }

  /** Values and words are all alike, and each mark of punctuation is only like itself. */
  private static Token kindOf(Item item) {
    return switch (item.kind) {
      case COLON, COMMA, SEMICOLON, EQUALS, PASTE, IN -> item.kind;
      default -> item.closes() || item.isBlockBrace() ? item.kind : Token.NAME;
    };
  }

  private static Token separator(Item previous) {
    return switch (previous.kind) {
      case COLON, EQUALS -> previous.kind;
      default -> Token.NAME;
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
      column = new ArrayList<>();
      columns.add(column);
      latest.put(edge, column);
    }
    column.add(cell);
    if (cell.padding > 0) {
      Padded earlier = latestPadded.get(edge);
      if (earlier != null && earlier.column != column && cell.row - earlier.row <= FAR) {
        earlier.column.addAll(column);
        column.clear();
        column = earlier.column;
        latest.put(edge, column);
      }
      latestPadded.put(edge, new Padded(cell.row, column));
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
    int least = Integer.MAX_VALUE;
    int most = Integer.MIN_VALUE;
    for (Cell cell : column) {
      least = Math.min(least, cell.padding);
      most = Math.max(most, cell.padding);
    }
    // A row that is too long for its column may leave out the space after a comma.
    boolean isSqueezed = least < most && column.get(0).item.follows(Token.COMMA);
    if (column.size() > 1 && (most > 0 || isSqueezed)) {
      for (Cell cell : column) {
        (least < most ? deliberate : aligned).add(cell.item);
        if (column.size() >= LEAST_EVEN_ROWS) {
          inLongColumn.add(cell.item);
        }
      }
    }
  }

  private void space(Line line) {
    List<Item> items = line.items;
    int lastKept = 0;
    int inColumns = 0;
    int stray = 0;
    int even = 0;
    boolean isRow = false;
    for (int i = 1; i < items.size() && !isTrailingComment(items.get(i)); i++) {
      boolean isPadded = padding(items, i) > 0;
      if (deliberate.contains(items.get(i))) {
        isRow = true;
        lastKept = i;
        inColumns += isPadded ? 1 : 0;
      } else if (aligned.contains(items.get(i))) {
        lastKept = i;
        even++;
      } else if (isPadded) {
        stray++;
      }
    }
    isRow |= even == 1 && inLongColumn.contains(items.get(lastKept));
    // Where most of the padding aligns nothing, the rest aligns by chance.
    int firstChanged = isRow && stray <= inColumns ? lastKept + 1 : 1;
    for (int i = firstChanged; i < items.size(); i++) {
      items.get(i).gap = Spacing.between(items.get(i - 1), items.get(i));
    }
  }
}
