package dev.jtblgen.lang.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jtblgen.lang.internal.syntax.Lexemes;
import dev.jtblgen.lang.internal.text.ByteStrings;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.token.Lexeme;
import java.util.ArrayList;
import java.util.List;

/** Turns a file into items and back. Its bytes are never decoded, except to count columns. */
final class Text {
  private static final int TAB = 8;

  final List<Item> items = new ArrayList<>();
  private final String byteOrderMark;
  private final String finalSpace;

  Text(SourceFile file) {
    String bytes = new String(file.bytes(), ISO_8859_1);
    int position = file.textStart();
    this.byteOrderMark = bytes.substring(0, position);
    int column = 0;
    for (Lexeme lexeme : Lexemes.ofActiveBranches(file)) {
      String space = bytes.substring(position, lexeme.start());
      int end = lexeme.end();
      while (bytes.startsWith("//", lexeme.start()) && isBlank(bytes.charAt(end - 1))) {
        end--;
      }
      String text = bytes.substring(lexeme.start(), end);
      int breaks = items.isEmpty() ? 1 : lineEnds(space);
      int start = advance(column, space);
      int gap = breaks > 0 ? 0 : start - column;
      column = advance(start, ByteStrings.decode(text));
      Item item = new Item(lexeme.kind(), text, space, start, column, gap);
      item.breaks = breaks;
      item.gap = gap;
      items.add(item);
      position = end;
    }
    this.finalSpace = bytes.substring(position);
  }

  private static boolean isBlank(char character) {
    return character == ' ' || character == '\t';
  }

  private static int lineEnds(String space) {
    int count = 0;
    for (int i = 0; i < space.length(); i++) {
      char character = space.charAt(i);
      count += character == '\n' || (character == '\r' && !space.startsWith("\n", i + 1)) ? 1 : 0;
    }
    return count;
  }

  /** The column after a text that starts at {@code column}. */
  private static int advance(int column, String text) {
    int end = column;
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      end =
          switch (character) {
            case '\n', '\r' -> 0;
            case '\t' -> end + TAB - end % TAB;
            default -> Character.isLowSurrogate(character) ? end : end + 1;
          };
    }
    return end;
  }

  /** The file with the breaks, columns and gaps that its items have now. */
  byte[] print() {
    StringBuilder out = new StringBuilder(byteOrderMark);
    String lineEnd = firstLineEnd();
    for (int i = 0; i < items.size(); i++) {
      Item item = items.get(i);
      if (item.breaks == 0) {
        out.append(" ".repeat(item.gap));
      } else {
        lineEnd = lineEndIn(item.oldSpace, lineEnd);
        out.append(i == 0 ? "" : lineEnd.repeat(item.breaks));
        out.append(item.line().isPinned() ? lastLine(item.oldSpace) : " ".repeat(item.column));
      }
      out.append(item.text);
    }
    out.append(items.isEmpty() ? "" : lineEndIn(finalSpace, lineEnd));
    return out.toString().getBytes(ISO_8859_1);
  }

  private String firstLineEnd() {
    for (Item item : items) {
      String found = lineEndIn(item.oldSpace, lineEndIn(item.text, ""));
      if (!found.isEmpty()) {
        return found;
      }
    }
    return lineEndIn(finalSpace, "\n");
  }

  private static String lineEndIn(String text, String fallback) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '\n') {
        return "\n";
      } else if (text.charAt(i) == '\r') {
        return text.startsWith("\n", i + 1) ? "\r\n" : "\r";
      }
    }
    return fallback;
  }

  private static String lastLine(String space) {
    return space.substring(Math.max(space.lastIndexOf('\n'), space.lastIndexOf('\r')) + 1);
  }

  boolean hasSameItems(Text other) {
    boolean same = items.size() == other.items.size();
    for (int i = 0; same && i < items.size(); i++) {
      same =
          items.get(i).kind == other.items.get(i).kind
              && items.get(i).text.equals(other.items.get(i).text);
    }
    return same;
  }
}
