package dev.jtblgen.lang.index;

import dev.jtblgen.lang.source.Span;
import java.util.Optional;

/**
 * A place in the text that stands for a declaration.
 *
 * @param span the name, without any quotes
 * @param role what the text does with it
 * @param declaration what it stands for
 * @param holder for a field, the class or def whose field is meant; an outer {@code let} has none
 */
public record Occurrence(
    Span span, Role role, Declaration declaration, Optional<Declaration> holder) {
  /** What the text does with a name. */
  public enum Role {
    /** Declares it. */
    DECLARATION,
    /** Uses it. */
    USE,
    /** Sets it, in a {@code let} or as a named argument. */
    ASSIGNMENT,
    /** Finds a def by a string. The span is the operand of {@code !cast} or {@code !exists}. */
    LOOKUP;

    /**
     * Whether this occurrence spells {@code target} as a name, and not as a string, keyword or
     * expression.
     */
    public boolean isNameOf(Declaration target) {
      return this == DECLARATION
          ? !target.isComputed() && !target.name().isEmpty()
          : this != LOOKUP;
    }
  }
}
