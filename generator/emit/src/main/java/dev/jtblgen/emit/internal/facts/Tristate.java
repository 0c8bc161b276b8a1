package dev.jtblgen.emit.internal.facts;

import org.jspecify.annotations.Nullable;

/** The outcome of a test that may not be decidable from the description. */
public enum Tristate {
  NO,
  UNKNOWN,
  YES;

  static Tristate of(@Nullable Object value) {
    return value instanceof Boolean known ? (known ? YES : NO) : UNKNOWN;
  }

  @Nullable Boolean toBoolean() {
    return this == UNKNOWN ? null : Boolean.valueOf(this == YES);
  }

  Tristate and(Tristate other) {
    return compareTo(other) <= 0 ? this : other;
  }

  Tristate or(Tristate other) {
    return compareTo(other) >= 0 ? this : other;
  }

  Tristate not() {
    return this == UNKNOWN ? this : of(this == NO);
  }
}
