package dev.jtblgen.lang.source;

import java.util.Objects;

/**
 * A run of bytes in a source file.
 *
 * @param file the file
 * @param start the offset of the first byte
 * @param end the offset after the last byte
 */
public record Span(SourceFile file, int start, int end) {
  /** Checks that the span lies in the file. */
  public Span {
    Objects.checkFromToIndex(start, end, file.length());
  }

  /** The line of the first byte, from 1. */
  public int line() {
    return file.lineOf(start);
  }

  /** The column of the first byte, from 1, counted in characters; a tab is one. */
  public int column() {
    return file.lines().columnOf(start);
  }

  /** The source text. */
  public String text() {
    return file.text(start, end);
  }

  /** Returns {@code file:line:column}. */
  @Override
  public String toString() {
    return file.name() + ":" + line() + ":" + column();
  }
}
