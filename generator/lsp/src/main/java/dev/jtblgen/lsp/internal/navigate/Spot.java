package dev.jtblgen.lsp.internal.navigate;

import dev.jtblgen.lang.source.Span;
import java.util.Comparator;

/** Where a span starts. Unlike the span, it is the same in every inclusion and every root. */
public record Spot(String file, int offset) implements Comparable<Spot> {
  private static final Comparator<Spot> ORDER =
      Comparator.comparing(Spot::file).thenComparingInt(Spot::offset);

  public static Spot of(Span span) {
    return new Spot(span.file().name(), span.start());
  }

  @Override
  public int compareTo(Spot other) {
    return ORDER.compare(this, other);
  }
}
