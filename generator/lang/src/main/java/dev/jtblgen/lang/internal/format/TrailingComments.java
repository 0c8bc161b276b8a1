package dev.jtblgen.lang.internal.format;

import dev.jtblgen.lang.internal.format.Line.Indent;
import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps comments at the ends of lines aligned with each other, if the author aligned them. */
final class TrailingComments {
  /** Comments align across this many lines. */
  private static final int REACH = 12;

  private TrailingComments() {}

  /** The lines must be placed. */
  static void align(List<Line> lines) {
    List<List<Item>> columns = new ArrayList<>();
    NavigableMap<Integer, List<Item>> latest = new TreeMap<>();
    Item above = null;
    for (Line line : lines) {
      Item comment = line.last();
      boolean isTrailing = line.code != null && comment.kind == Token.COMMENT;
      if (!isTrailing && !continues(above, line)) {
        above = null;
        continue;
      }
      List<Item> column = latest.get(comment.oldColumn);
      if (column == null || line.number - column.get(column.size() - 1).line().number > REACH) {
        column = new ArrayList<>();
        columns.add(column);
        latest.put(comment.oldColumn, column);
      }
      column.add(comment);
      // This comment could have been padded to any column further right, and was not.
      latest.tailMap(comment.oldColumn, false).clear();
      above = comment;
    }
    columns.forEach(TrailingComments::place);
  }

  /** Whether a line holds only more of the comment that ends the line above. */
  private static boolean continues(@Nullable Item above, Line line) {
    Item comment = line.lead();
    return above != null
        && line.items.size() == 1
        && !comment.isCode()
        && !line.isPinned()
        && comment.breaks == 1
        && comment.oldColumn == above.oldColumn;
  }

  /** The column moves with the indentation, and with the end of the longest code. */
  private static void place(List<Item> comments) {
    int shift = Integer.MAX_VALUE;
    int nearest = 0;
    int leastGap = Integer.MAX_VALUE;
    for (Item comment : comments) {
      Line line = comment.line();
      if (line.code != null) {
        shift = Math.min(shift, line.base.column - line.base.oldColumn);
        nearest = Math.max(nearest, comment.column);
        leastGap = Math.min(leastGap, comment.oldGap);
      }
    }
    Item first = comments.get(0);
    boolean isPadded = first.spansLines() || comments.size() > 1;
    int wanted = Math.min(first.oldColumn + shift, nearest - 1 + leastGap);
    int column = isPadded ? Math.max(nearest, wanted) : nearest;
    for (Item comment : comments) {
      if (comment.line().code == null) {
        comment.line().indent = new Indent(null, column);
      } else {
        comment.gap += column - comment.column;
      }
      comment.line().place();
    }
  }
}
