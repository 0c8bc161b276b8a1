package dev.jtblgen.lsp.internal.text;

import dev.jtblgen.lang.Syntax;
import dev.jtblgen.lang.source.SourceFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;

/**
 * Gives the formatter's changes as small edits, so that the cursor, marks and folds keep their
 * places.
 */
public final class Reformatting {
  private Reformatting() {}

  /** The edits for the whole document; none if it has a syntax error. */
  public static List<TextEdit> of(Document document) {
    return within(document, 0, document.source().length());
  }

  /** The edits that change the white space on the lines of a range, or before the first of them. */
  public static List<TextEdit> of(Document document, Range range) {
    Positions positions = document.positions();
    int start = positions.offsetOf(new Position(range.getStart().getLine(), 0));
    return within(document, start, positions.offsetOf(range.getEnd()));
  }

  private static List<TextEdit> within(Document document, int from, int to) {
    byte[] old = document.source().bytes();
    SourceFile formatted = Syntax.format(document.source()).formatted().orElse(document.source());
    byte[] now = formatted.bytes();
    List<TextEdit> edits = new ArrayList<>();
    // Only white space differs, so the other bytes pair up one to one.
    int oldAt = 0;
    int nowAt = 0;
    while (oldAt <= old.length) {
      int oldEnd = skipSpace(old, oldAt);
      int nowEnd = skipSpace(now, nowAt);
      if (byteAt(old, oldEnd) != byteAt(now, nowEnd)) {
        throw new IllegalStateException("the formatter changed more than white space");
      }
      boolean isInRange = from <= oldEnd && (oldAt < to || to == old.length);
      if (isInRange && !Arrays.equals(old, oldAt, oldEnd, now, nowAt, nowEnd)) {
        int kept = keptLength(old, oldAt, oldEnd, now, nowAt, nowEnd);
        Range range = document.positions().rangeOf(oldAt + kept, oldEnd);
        edits.add(new TextEdit(range, formatted.text(nowAt + kept, nowEnd)));
      }
      oldAt = oldEnd + 1;
      nowAt = nowEnd + 1;
    }
    return edits;
  }

  /** The length of the common prefix of two runs of white space. It never splits a CRLF. */
  private static int keptLength(
      byte[] old, int oldAt, int oldEnd, byte[] now, int nowAt, int nowEnd) {
    int same = Arrays.mismatch(old, oldAt, oldEnd, now, nowAt, nowEnd);
    return same > 0 && old[oldAt + same - 1] == '\r' ? same - 1 : same;
  }

  private static int skipSpace(byte[] text, int from) {
    int at = from;
    while (at < text.length && text[at] >= 0 && Character.isWhitespace(text[at])) {
      at++;
    }
    return at;
  }

  private static int byteAt(byte[] text, int at) {
    return at < text.length ? text[at] & 0xFF : -1;
  }
}
