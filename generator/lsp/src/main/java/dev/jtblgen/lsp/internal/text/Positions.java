package dev.jtblgen.lsp.internal.text;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/**
 * Converts between the byte offsets of a file and the protocol's positions, which count from 0 and
 * in UTF-16 units. Each conversion takes logarithmic time. Immutable.
 */
public final class Positions {
  private final SourceFile file;

  /** The units before the first line's text: 1 if the editor shows a byte order mark. */
  private final int mark;

  /** The offsets of the characters that take two units, in order. */
  private final int[] pairs;

  private Positions(SourceFile file, int mark) {
    this.file = file;
    this.mark = mark;
    this.pairs = findPairs(file);
  }

  /** For a file as it is on disk. An editor that opens it hides the byte order mark. */
  public static Positions ofSaved(SourceFile file) {
    return new Positions(file, 0);
  }

  /** For text that an editor sent, in which every character counts. */
  public static Positions ofSent(SourceFile file) {
    return new Positions(file, file.textStart() > 0 ? 1 : 0);
  }

  private static int[] findPairs(SourceFile file) {
    byte[] bytes = file.bytes();
    IntStream.Builder offsets = IntStream.builder();
    for (int at = 0; at < bytes.length; at++) {
      // In a line that is not UTF-8, each byte has a column of its own.
      if ((bytes[at] & 0xF8) == 0xF0
          && at + 4 <= bytes.length
          && file.lineOf(at + 4) == file.lineOf(at)
          && column(file, at + 4) == column(file, at) + 1) {
        offsets.add(at);
      }
    }
    return offsets.build().toArray();
  }

  private static int column(SourceFile file, int offset) {
    return new Span(file, offset, offset).column() - 1;
  }

  public Position positionOf(int offset) {
    int line = file.lineOf(offset);
    Span text = file.line(line);
    return new Position(line - 1, unitsBefore(Math.min(offset, text.end()), text));
  }

  public Range rangeOf(int start, int end) {
    return new Range(positionOf(start), positionOf(end));
  }

  /** A position outside its line or the file stands for the nearer end. */
  public int offsetOf(Position position) {
    if (position.getLine() < 0) {
      return file.textStart();
    } else if (position.getLine() >= file.lineCount()) {
      return file.length();
    }
    int line = position.getLine() + 1;
    Span text = file.line(line);
    int low = 0;
    int high = column(file, text.end());
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (unitsBefore(file.offsetOf(line, middle + 1), text) <= position.getCharacter()) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return file.offsetOf(line, low + 1);
  }

  private int unitsBefore(int offset, Span line) {
    int units = column(file, offset) + pairsBefore(offset) - pairsBefore(line.start());
    return line.start() == file.textStart() && offset >= line.start() ? units + mark : units;
  }

  private int pairsBefore(int offset) {
    int found = Arrays.binarySearch(pairs, offset);
    return found >= 0 ? found : -found - 1;
  }
}
