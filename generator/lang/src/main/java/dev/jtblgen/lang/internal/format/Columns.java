package dev.jtblgen.lang.internal.format;

import dev.jtblgen.lang.internal.format.Scope.Kind;
import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the columns of tables: cells of one kind, in nearby lines, that start or end at the same
 * position.
 */
final class Columns {
  /** Any cells can align across this many lines of code. */
  private static final int NEAR = 3;

  /** Cells that are both padded, or that are in successive statements, align across this many. */
  private static final int FAR = 30;

  private static final int MOST_FIELDS = 32;
  private static final int MOST_TOKENS_IN_A_CELL = 12;

  /** What the cells of a column have in common. */
  private record Edge(int column, boolean isRight, Token kind, Token after, Token statement) {}

  /**
   * The start of a cell.
   *
   * @param row counts only lines with code
   * @param field the commas before the cell, in its line and its scope
   * @param paddedRows the rows that have a padded cell of the same kind in the same field
   */
  record Cell(Item item, int row, int field, int padding, BitSet paddedRows) {
    /**
     * Whether the row above or below pads its corresponding cell too, and so should be aligned with
     * it.
     */
    boolean hasPaddedNeighbour() {
      return paddedRows.get(row + 1) || (row > 0 && paddedRows.get(row - 1));
    }
  }

  private record Role(Token kind, Token after, Token statement, int field) {}

  private record LatestPadded(int row, List<Cell> column) {}

  private final List<List<Cell>> columns = new ArrayList<>();
  private final Map<Edge, List<Cell>> latest = new HashMap<>();
  private final Map<Role, BitSet> paddedRows = new HashMap<>();
  private final Map<Edge, LatestPadded> latestPadded = new HashMap<>();

  /**
   * For each position, modulo the array's length, the rows near which a cell with unusual padding
   * starts or ends there. Most cells are near none, and need no further look.
   */
  private final BitSet[] rowsNearPadding = new BitSet[256];

  private Columns() {
    Arrays.setAll(rowsNearPadding, any -> new BitSet());
  }

  /** The columns with unusual padding. The lines must be indented, and have the author's gaps. */
  static List<List<Cell>> of(List<Line> lines) {
    Columns found = new Columns();
    List<Line> rows =
        lines.stream()
            .filter(line -> line.code != null && line.code.kind != Token.INCLUDE)
            .toList();
    for (int row = 0; row < rows.size(); row++) {
      found.notePadding(rows.get(row).items, row);
    }
    for (int row = 0; row < rows.size(); row++) {
      found.addCells(rows.get(row), row);
    }
    found.columns.removeIf(
        column -> column.size() < 2 || column.stream().allMatch(cell -> cell.padding == 0));
    return found.columns;
  }

  private void notePadding(List<Item> items, int row) {
    for (int i = 1; i < items.size() && !items.get(i).isTrailingComment(); i++) {
      if (Spacing.padding(items.get(i - 1), items.get(i)) != 0) {
        rowsAt(items.get(i).column, false).set(Math.max(0, row - FAR), row + FAR + 1);
        rowsAt(cellEnd(items, i), true).set(Math.max(0, row - FAR), row + FAR + 1);
      }
    }
  }

  private BitSet rowsAt(int column, boolean isRight) {
    return rowsNearPadding[Math.floorMod(2 * column + (isRight ? 1 : 0), rowsNearPadding.length)];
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
      Token kind = kindOf(item);
      int end = kind == Token.NAME ? cellEnd(items, i) : -1;
      // The start of a line follows what it is aligned with, and so needs no padding there.
      boolean left = i > 0 && rowsAt(item.column, false).get(row);
      boolean right =
          end >= 0 && (i > 0 || item.kind == Token.INTEGER) && rowsAt(end, true).get(row);
      if (!left && !right) {
        continue;
      }
      Token after = kind == Token.NAME ? separatorBefore(item) : kind;
      int padding = i == 0 ? 0 : Spacing.padding(items.get(i - 1), item);
      BitSet sameRoleRows =
          paddedRows.computeIfAbsent(
              new Role(kind, after, statement, Math.min(field, MOST_FIELDS)), any -> new BitSet());
      if (padding > 0) {
        sameRoleRows.set(row);
      }
      Cell cell = new Cell(item, row, field, padding, sameRoleRows);
      if (left) {
        add(new Edge(item.column, false, kind, after, statement), cell);
      }
      if (right) {
        add(new Edge(end, true, kind, after, statement), cell);
      }
    }
  }

  /**
   * Groups the statements that may be rows of one table: all records, and all fields and variables.
   * Any other statement goes only with its own kind.
   */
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
    return distance > 0 && distance <= FAR && (distance <= NEAR || areAdjacent(above, below));
  }

  /** Whether two cells are in successive lines of code, or in successive statements. */
  static boolean areAdjacent(Cell above, Cell below) {
    return below.row - above.row == 1
        || areSuccessive(above.item.line().base, below.item.line().base);
  }

  private static boolean areSuccessive(Item first, Item second) {
    Item end = second.previousCode;
    return end != null
        && end.scope.kind == Kind.STATEMENT
        && end.scope.opener().line().base == first;
  }
}
