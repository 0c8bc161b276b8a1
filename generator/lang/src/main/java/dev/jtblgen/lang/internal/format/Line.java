package dev.jtblgen.lang.internal.format;

import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Items with no line break between them. A code block or comment may still hold line ends. */
final class Line {
  /** A column, relative to an item so that it moves with the item; without one it is absolute. */
  record Indent(@Nullable Item anchor, int offset) {
    int column() {
      return anchor == null ? offset : anchor.column + offset;
    }

    /** Where this was before anything moved. */
    int oldColumn() {
      return anchor == null ? offset : anchor.oldColumn + offset;
    }
  }

  /** No line is broken to fit this width, but none is moved or joined so that it passes it. */
  static final int WIDTH = 80;

  /** Keeps the output of absurdly deep nesting proportional to the input. */
  private static final int MOST_INDENT = 400;

  final int number;
  final List<Item> items;

  /** The first token; null in a line of comments or a directive. */
  final @Nullable Item code;

  Indent indent = new Indent(null, 0);

  /** The first item of the line on which this line's statement starts. */
  Item base;

  private Line(int number, List<Item> items) {
    this.number = number;
    this.items = items;
    this.code = items.stream().filter(Item::isCode).findFirst().orElse(null);
    this.base = items.get(0);
  }

  static List<Line> split(List<Item> items) {
    List<Line> lines = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= items.size(); end++) {
      if (end == items.size() || items.get(end).breaks > 0) {
        Line line = new Line(lines.size(), items.subList(start, end));
        for (Item item : line.items) {
          item.line = line;
        }
        lines.add(line);
        start = end;
      }
    }
    return lines;
  }

  Item lead() {
    return items.get(0);
  }

  Item last() {
    return items.get(items.size() - 1);
  }

  /** Whether the line starts with text that must stay in its column. */
  boolean isPinned() {
    return lead().kind == Token.DIRECTIVE || (lead().kind == Token.COMMENT && lead().spansLines());
  }

  /** Gives the items their columns, from the indent and the gaps. */
  void place() {
    int column =
        isPinned() ? lead().oldColumn : Math.max(0, Math.min(MOST_INDENT, indent.column()));
    for (Item item : items) {
      item.column = column + item.gap;
      column = item.end();
    }
  }
}
