package dev.jtblgen.sim.internal.amdil;

import java.util.Locale;

/** A comparison of floats or doubles. Only {@code NE} holds for a NaN. */
enum Relation {
  EQ,
  NE,
  LT,
  LE,
  GT,
  GE;

  static Relation named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  static Relation named(Token name) {
    if (!name.text().matches("eq|ne|[lg][te]")) {
      throw name.error("expected eq, ne, lt, le, gt or ge");
    }
    return named(name.text());
  }

  boolean holds(double a, double b) {
    return switch (this) {
      case EQ -> a == b;
      case NE -> a != b;
      case LT -> a < b;
      case LE -> a <= b;
      case GT -> a > b;
      case GE -> a >= b;
    };
  }
}
