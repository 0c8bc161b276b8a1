package dev.jtblgen.lang.index;

import dev.jtblgen.lang.source.Span;

/**
 * A place in the text that stands for a declaration.
 *
 * @param span the name, without any quotes
 * @param role what the text does with it
 * @param declaration what it stands for
 */
public record Occurrence(Span span, Role role, Declaration declaration) {
  /** What the text does with a name. */
  public enum Role {
    /** Declares it. */
    DECLARATION,
    /** Uses it. */
    USE,
    /** Sets it, in a {@code let} or as a named argument. */
    ASSIGNMENT,
    /** Finds a def by a string. The span is the operand of {@code !cast} or {@code !exists}. */
    LOOKUP
  }
}
