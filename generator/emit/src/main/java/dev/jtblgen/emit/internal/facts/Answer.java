package dev.jtblgen.emit.internal.facts;

import org.jspecify.annotations.Nullable;

/** The outcome of a test that may not be decidable from the description. */
public enum Answer {
  NO,
  UNKNOWN,
  YES;

  static Answer of(@Nullable Object value) {
    return value instanceof Boolean known ? (known ? YES : NO) : UNKNOWN;
  }

  @Nullable Boolean toBoolean() {
    return this == UNKNOWN ? null : Boolean.valueOf(this == YES);
  }

  Answer and(Answer other) {
    return compareTo(other) <= 0 ? this : other;
  }

  Answer or(Answer other) {
    return compareTo(other) >= 0 ? this : other;
  }

  Answer not() {
    return this == UNKNOWN ? this : of(this == NO);
  }
}
