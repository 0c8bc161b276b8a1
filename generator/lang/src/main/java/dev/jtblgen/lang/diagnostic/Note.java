package dev.jtblgen.lang.diagnostic;

import dev.jtblgen.lang.source.Span;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A remark that belongs to a diagnostic, such as a related place or a step of an instantiation.
 * Immutable, and equal by content.
 */
public final class Note {
  private final String message;
  private final Optional<Span> span;

  private Note(String message, Optional<Span> span) {
    this.message = message;
    this.span = span;
  }

  /** A remark about a place. */
  public static Note at(Span span, String message) {
    return new Note(message, Optional.of(span));
  }

  /** A remark with no place. */
  public static Note of(String message) {
    return new Note(message, Optional.empty());
  }

  /** The remark. */
  public String message() {
    return message;
  }

  /** The place that it is about, if any. */
  public Optional<Span> span() {
    return span;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Note that && message.equals(that.message) && span.equals(that.span);
  }

  @Override
  public int hashCode() {
    return Objects.hash(message, span);
  }

  /** Returns the place, if any, and the remark. */
  @Override
  public String toString() {
    return span.isPresent() ? span.get() + ": " + message : message;
  }
}
