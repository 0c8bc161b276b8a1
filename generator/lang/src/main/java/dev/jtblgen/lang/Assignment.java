package dev.jtblgen.lang;

import dev.jtblgen.lang.source.Span;
import java.util.List;
import java.util.Optional;

/**
 * A declaration or {@code let} that gave a field a value.
 *
 * @param span the field's name in the declaration or {@code let}
 * @param valueSpan the expression; the same as {@code span} for a declaration without one
 * @param isDeclaration whether it declares the field
 * @param bits the bits that it set, from the one that took the value's lowest bit; empty if it set
 *     the whole field
 * @param inClass the class that it was inherited from; empty if it was made on the record itself
 */
public record Assignment(
    Span span,
    Span valueSpan,
    boolean isDeclaration,
    List<Integer> bits,
    Optional<String> inClass) {
  /** Copies the bits. */
  public Assignment {
    bits = List.copyOf(bits);
  }
}
