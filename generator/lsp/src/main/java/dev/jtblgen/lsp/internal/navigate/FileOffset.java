package dev.jtblgen.lsp.internal.navigate;

import dev.jtblgen.lang.source.Span;
import java.util.Comparator;

/**
 * The file name and offset at which a span starts. Unlike spans, these compare equal across
 * inclusions and roots.
 */
public record FileOffset(String file, int offset) implements Comparable<FileOffset> {
  private static final Comparator<FileOffset> ORDER =
      Comparator.comparing(FileOffset::file).thenComparingInt(FileOffset::offset);

  public static FileOffset of(Span span) {
    return new FileOffset(span.file().name(), span.start());
  }

  @Override
  public int compareTo(FileOffset other) {
    return ORDER.compare(this, other);
  }
}
