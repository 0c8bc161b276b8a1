package dev.jtblgen.lang;

import dev.jtblgen.lang.source.Span;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A declaration or {@code let} that gave a field a value. Immutable, and equal by content. */
public final class Assignment {
  private final Span span;
  private final Span valueSpan;
  private final boolean isDeclaration;
  private final boolean isConcatenation;
  private final List<Integer> bits;
  private final Optional<String> inClass;

  Assignment(
      Span span,
      Span valueSpan,
      boolean isDeclaration,
      boolean isConcatenation,
      List<Integer> bits,
      Optional<String> inClass) {
    this.span = span;
    this.valueSpan = valueSpan;
    this.isDeclaration = isDeclaration;
    this.isConcatenation = isConcatenation;
    this.bits = List.copyOf(bits);
    this.inClass = inClass;
  }

  /** The field's name in the declaration or {@code let}. */
  public Span span() {
    return span;
  }

  /** The expression; the same as {@link #span()} for a declaration without one. */
  public Span valueSpan() {
    return valueSpan;
  }

  /** Whether it declares the field. */
  public boolean isDeclaration() {
    return isDeclaration;
  }

  /**
   * Whether the field keeps some of the value that it had, as it does after {@code let append},
   * {@code let prepend} and a {@code let} of some bits.
   */
  public boolean keepsEarlierValue() {
    return isConcatenation || !bits.isEmpty();
  }

  /**
   * The bits that it set, from the one that took the value's lowest bit; none if it set the whole
   * field.
   */
  public List<Integer> bits() {
    return bits;
  }

  /** The class that it was inherited from; empty if it was made on the record itself. */
  public Optional<String> inClass() {
    return inClass;
  }

  /** What it does, such as {@code bits 6...0 set in class 'RType'}. */
  public String describe() {
    String whole = isConcatenation ? "added to" : "set";
    String what = isDeclaration ? "declared" : bits.isEmpty() ? whole : runsOf(bits) + " set";
    return what + inClass.map(name -> " in class '" + name + "'").orElse("");
  }

  private static String runsOf(List<Integer> lowestFirst) {
    StringJoiner runs = new StringJoiner(", ", lowestFirst.size() == 1 ? "bit " : "bits ", "");
    int end = lowestFirst.size() - 1;
    while (end >= 0) {
      int start = end;
      while (start > 0 && lowestFirst.get(start - 1) == lowestFirst.get(start) - 1) {
        start--;
      }
      runs.add(lowestFirst.get(end) + (start == end ? "" : "..." + lowestFirst.get(start)));
      end = start - 1;
    }
    return runs.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Assignment that
        && span.equals(that.span)
        && valueSpan.equals(that.valueSpan)
        && isDeclaration == that.isDeclaration
        && isConcatenation == that.isConcatenation
        && bits.equals(that.bits)
        && inClass.equals(that.inClass);
  }

  @Override
  public int hashCode() {
    return Objects.hash(span, bits, inClass);
  }

  /** Returns the place. */
  @Override
  public String toString() {
    return span.toString();
  }
}
