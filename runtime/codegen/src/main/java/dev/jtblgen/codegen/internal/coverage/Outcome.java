package dev.jtblgen.codegen.internal.coverage;

import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.IrException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * What becomes of one operation at one type.
 *
 * @param details the routines that are called, or the one cause of what is impossible
 */
record Outcome(Kind kind, List<String> details) {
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

  /** What a refusal calls the subtarget. */
  static final String SUBTARGET = "it";

  static final Outcome NATIVE = new Outcome(Kind.NATIVE, List.of());
  static final Outcome EXPANDED = new Outcome(Kind.EXPANDED, List.of());
  static final Comparator<Outcome> BEST_FIRST = Comparator.comparing(Outcome::kind);

  /** The cause leaves out the operation, which the report lists under it. */
  static Outcome impossible(IrException failure) {
    return impossible(
        failure instanceof RefusalException refused
            ? refused.refusal().cause(SUBTARGET)
            : failure.reason());
  }

  static Outcome impossible(String cause) {
    return new Outcome(Kind.IMPOSSIBLE, List.of(cause));
  }
}
