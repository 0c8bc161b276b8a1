package dev.jtblgen.codegen.internal.builtins;

import org.jspecify.annotations.Nullable;

/** OpenCL's rounding modes. */
enum Rounding {
  NEAREST_EVEN,
  TOWARD_ZERO,
  UP,
  DOWN;

  /** Matches an optional suffix, and captures its last letter. */
  static final String SUFFIX = "(?:_rt([ezpn]))?";

  static Rounding of(@Nullable String letter, Rounding otherwise) {
    return letter == null ? otherwise : values()["ezpn".indexOf(letter)];
  }

  /** The whole number that a floating-point value rounds to. */
  Term toIntegral(Term x) {
    return x.apply(
        switch (this) {
          case NEAREST_EVEN -> "rint";
          case TOWARD_ZERO -> "trunc";
          case UP -> "ceil";
          case DOWN -> "floor";
        });
  }

  /** Whether an inexact value of this sign always grows in magnitude. */
  Term isAwayFromZero(Term isNegative) {
    return switch (this) {
      case NEAREST_EVEN, TOWARD_ZERO -> isNegative.like(0);
      case UP -> isNegative.not();
      case DOWN -> isNegative;
    };
  }
}
