package dev.jtblgen.sim.internal.floats;

/** A rounding direction. */
public enum Rounding {
  NEAREST,
  ZERO,
  DOWN,
  UP;

  public double toIntegral(double value) {
    return switch (this) {
      case NEAREST -> Math.rint(value);
      case ZERO -> value < 0 ? Math.ceil(value) : Math.floor(value);
      case DOWN -> Math.floor(value);
      case UP -> Math.ceil(value);
    };
  }

  /** Whether an inexact result with this sign always moves towards zero. */
  boolean shrinks(boolean negative) {
    return this == ZERO || this == (negative ? UP : DOWN);
  }
}
