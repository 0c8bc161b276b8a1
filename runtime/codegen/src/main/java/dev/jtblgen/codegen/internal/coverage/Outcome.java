package dev.jtblgen.codegen.internal.coverage;

import java.util.Comparator;
import java.util.Locale;

/**
 * What becomes of one operation at one type.
 *
 * @param detail the routines that are called, or why it is impossible
 */
record Outcome(Kind kind, String detail) {
  /** Best first. */
  enum Kind {
    NATIVE,
    EXPANDED,
    LIBRARY,
    IMPOSSIBLE;

    @Override
    public String toString() {
      return this == IMPOSSIBLE ? name() : name().toLowerCase(Locale.ROOT);
    }
  }

  static final Outcome NATIVE = new Outcome(Kind.NATIVE, "");
  static final Outcome EXPANDED = new Outcome(Kind.EXPANDED, "");
  static final Comparator<Outcome> BEST_FIRST = Comparator.comparing(Outcome::kind);
}
