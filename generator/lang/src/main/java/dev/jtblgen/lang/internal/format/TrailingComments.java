package dev.jtblgen.lang.internal.format;

import dev.jtblgen.lang.internal.format.Line.Indent;
import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps comments at the ends of lines aligned with each other, if the author aligned them. */
final class TrailingComments {
  /** Comments align across this many lines. */
  private static final int REACH = 12;

  private TrailingComments() {}

  /** The lines must be placed. */
  static void align(List<Line> lines) {
    List<List<Item>> columns = new ArrayList<>();
    Map<Integer, List<Item>> latest = new HashMap<>();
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

  /** The column moves with the indentation, and further if the code has grown into it. */
  private static void place(List<Item> comments) {
    if (comments.size() == 1 && !comments.get(0).spansLines()) {
      return;
    }
    int shift = Integer.MAX_VALUE;
    int column = 0;
    for (Item comment : comments) {
      Line line = comment.line();
      if (line.code != null) {
        shift = Math.min(shift, line.base.column - line.base.oldColumn);
        column = Math.max(column, comment.column);
      }
    }
    column = Math.max(column, comments.get(0).oldColumn + shift);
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
