package dev.jtblgen.lang.diagnostic;

import dev.jtblgen.lang.source.Span;
import java.util.Optional;

/**
 * A remark that belongs to a diagnostic, such as a related place or a step of an instantiation.
 *
 * @param message the remark
 * @param span the place that it is about, if any
 */
public record Note(String message, Optional<Span> span) {
  /** A remark about a place. */
  public static Note at(Span span, String message) {
    return new Note(message, Optional.of(span));
  }

  /** A remark with no place. */
  public static Note of(String message) {
    return new Note(message, Optional.empty());
  }
}
