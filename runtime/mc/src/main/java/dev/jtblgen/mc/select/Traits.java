package dev.jtblgen.mc.select;

/** The columns of the table in {@link Operation}. They are inlined, so no class is loaded. */
final class Traits {
  /** The value is in {@link IntegerValues}, and is computed lane by lane. */
  static final int INTEGER = 1;

  /** The value is in {@link FloatValues}, and is computed lane by lane. */
  static final int FLOAT = 1 << 1;

  /** The value is in {@link MovedValues}: bits of the operands, whatever they mean. */
  static final int MOVES = 1 << 2;

  static final int LEAF = 1 << 3;
  static final int READS = 1 << 4;
  static final int WRITES = 1 << 5;
  static final int EFFECTS = 1 << 6;
  static final int ATOMIC = READS | WRITES | EFFECTS;

  static final int COMMUTES = 1 << 7;
  static final int ASSOCIATES = 1 << 8;
  static final int IDEMPOTENT = 1 << 9;
  static final int CANCELS = 1 << 10;
  static final int SHIFTS = 1 << 11;
  static final int DIVIDES = 1 << 12;

  // The numbers that may be an identity or an absorbing element. The least and the greatest are
  // signed.
  static final int ZERO = 1;
  static final int ONE = 1 << 1;
  static final int ALL_ONES = 1 << 2;
  static final int LEAST = 1 << 3;
  static final int GREATEST = 1 << 4;
  static final int NONE = 0;

  private Traits() {}
}
