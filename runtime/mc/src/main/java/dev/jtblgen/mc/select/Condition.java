package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;

/**
 * How {@code setcc} compares. Integers use the forms with no prefix as signed and the {@code U}
 * forms as unsigned. For floats, {@code O} is false and {@code U} is true if either is a NaN.
 */
public enum Condition {
  SETEQ(Condition.PLAIN | Condition.EQUAL),
  SETNE(Condition.PLAIN | Condition.LESS | Condition.GREATER),
  SETLT(Condition.PLAIN | Condition.LESS),
  SETLE(Condition.PLAIN | Condition.LESS | Condition.EQUAL),
  SETGT(Condition.PLAIN | Condition.GREATER),
  SETGE(Condition.PLAIN | Condition.GREATER | Condition.EQUAL),
  SETULT(Condition.UNORDERED | Condition.LESS),
  SETULE(Condition.UNORDERED | Condition.LESS | Condition.EQUAL),
  SETUGT(Condition.UNORDERED | Condition.GREATER),
  SETUGE(Condition.UNORDERED | Condition.GREATER | Condition.EQUAL),
  SETUEQ(Condition.UNORDERED | Condition.EQUAL),
  SETUNE(Condition.UNORDERED | Condition.LESS | Condition.GREATER),
  SETOEQ(Condition.EQUAL),
  SETONE(Condition.LESS | Condition.GREATER),
  SETOLT(Condition.LESS),
  SETOLE(Condition.LESS | Condition.EQUAL),
  SETOGT(Condition.GREATER),
  SETOGE(Condition.GREATER | Condition.EQUAL),
  SETO(Condition.ORDERED),
  SETUO(Condition.UNORDERED);

  // The outcomes of comparing two values. A condition is the set of those for which it holds.
  static final int EQUAL = 1;
  static final int GREATER = 2;
  static final int LESS = 4;
  static final int UNORDERED = 8;

  private static final int ORDERED = EQUAL | GREATER | LESS;

  /** Marks a form with no prefix. */
  private static final int PLAIN = 16;

  private static final Condition[] BY_CODE = new Condition[2 * PLAIN];

  static {
    for (Condition each : values()) {
      BY_CODE[each.code] = each;
    }
  }

  private final int code;

  Condition(int code) {
    this.code = code;
  }

  /** The condition on floats that has these {@link #outcomes}, which are from 1 to 14. */
  public static Condition ofOutcomes(int outcomes) {
    if (outcomes < 1 || outcomes >= (ORDERED | UNORDERED)) {
      throw new IllegalArgumentException("no condition has the outcomes " + outcomes);
    }
    return BY_CODE[outcomes];
  }

  /** The condition for which {@link #asValue} gave {@code value}. */
  static Condition of(BitValue value) {
    return BY_CODE[value.bits().intValue()];
  }

  /** The last operand of a {@code setcc}, for {@link Operation#evaluate}. */
  public BitValue asValue() {
    return BitValue.of(ValueType.I8, code);
  }

  /** When this holds of floats: the sum of 1 for equal, 2 greater, 4 less and 8 unordered. */
  public int outcomes() {
    return code & ~PLAIN;
  }

  /** Whether this holds of two numbers whose {@code compareTo} gives {@code order}. */
  public boolean holdsFor(int order) {
    return (code & (order == 0 ? EQUAL : order > 0 ? GREATER : LESS)) != 0;
  }

  /** Whether this has no prefix, and so may give anything for a NaN. */
  boolean isPlain() {
    return (code & PLAIN) != 0;
  }

  /** Whether this orders integers as two's complement. */
  public boolean isSigned() {
    return isPlain() && isOneSided();
  }

  /** The unsigned form of a signed condition; any other condition as it is. */
  public Condition unsigned() {
    return isSigned() ? BY_CODE[outcomes() | UNORDERED] : this;
  }

  /** The condition that holds exactly when this one does not. */
  public Condition inverse(boolean ofFloats) {
    if (!ofFloats && this != SETO && this != SETUO) {
      return BY_CODE[code ^ ORDERED];
    }
    return BY_CODE[(isPlain() ? outcomes() | UNORDERED : code) ^ (ORDERED | UNORDERED)];
  }

  /** The same condition for operands in the other order. */
  public Condition swapped() {
    return isOneSided() ? BY_CODE[code ^ (LESS | GREATER)] : this;
  }

  /**
   * Turns less into less-or-equal, and the reverse; likewise for greater. Any other condition stays
   * as it is.
   */
  public Condition withOtherStrictness() {
    return isOneSided() ? BY_CODE[code ^ EQUAL] : this;
  }

  private boolean isOneSided() {
    return Integer.bitCount(code & (LESS | GREATER)) == 1;
  }
}
