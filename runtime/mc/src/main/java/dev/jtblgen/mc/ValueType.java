package dev.jtblgen.mc;

import org.jspecify.annotations.Nullable;

/** The type of a machine value, such as {@code i32} or {@code v4f32}. Equal if the names are. */
public final class ValueType {

  public static final ValueType I1 = new ValueType("i1", Kind.INTEGER, 1, 1);
  public static final ValueType I8 = new ValueType("i8", Kind.INTEGER, 8, 1);
  public static final ValueType I16 = new ValueType("i16", Kind.INTEGER, 16, 1);
  public static final ValueType I32 = new ValueType("i32", Kind.INTEGER, 32, 1);
  public static final ValueType I64 = new ValueType("i64", Kind.INTEGER, 64, 1);
  public static final ValueType F16 = new ValueType("f16", Kind.FLOAT, 16, 1);
  public static final ValueType F32 = new ValueType("f32", Kind.FLOAT, 32, 1);
  public static final ValueType F64 = new ValueType("f64", Kind.FLOAT, 64, 1);

  /** The type of what is not a number: a label, a condition code, or no result at all. */
  public static final ValueType OTHER = new ValueType("OtherVT", Kind.OTHER, 0, 1);

  private enum Kind {
    INTEGER,
    FLOAT,
    OTHER
  }

  private final String name;
  private final Kind kind;
  private final int bits;
  private final int lanes;

  private ValueType(String name, Kind kind, int bits, int lanes) {
    this.name = name;
    this.kind = kind;
    this.bits = bits;
    this.lanes = lanes;
  }

  /** The scalar integer type of any width. */
  public static ValueType integer(int bits) {
    return switch (bits) {
      case 1 -> I1;
      case 8 -> I8;
      case 16 -> I16;
      case 32 -> I32;
      case 64 -> I64;
      default -> new ValueType("i" + bits, Kind.INTEGER, bits, 1);
    };
  }

  /**
   * The type that a description calls {@code name}. A name that is not that of a numeric or vector
   * type gives a type with no size.
   */
  public static ValueType named(String name) {
    // Tables call this for thousands of operands at start-up, when a regex would be interpreted.
    int laneDigits = name.startsWith("v") ? digitsAt(name, 1) : 0;
    int element = laneDigits == 0 ? 0 : 1 + laneDigits;
    boolean isInteger = name.startsWith("i", element);
    int width = element + (name.startsWith("bf", element) ? 2 : 1);
    int widthDigits = digitsAt(name, width);
    if (!(isInteger || name.startsWith("f", width - 1))
        || laneDigits > 7
        || widthDigits == 0
        || widthDigits > 8
        || width + widthDigits != name.length()) {
      return new ValueType(name, Kind.OTHER, 0, 1);
    }
    int lanes = laneDigits == 0 ? 1 : Integer.parseInt(name, 1, element, 10);
    int bits = lanes * Integer.parseInt(name, width, name.length(), 10);
    // The usual integers are shared, so that most comparisons end at the first test.
    return isInteger && laneDigits == 0
        ? integer(bits)
        : new ValueType(name, isInteger ? Kind.INTEGER : Kind.FLOAT, bits, lanes);
  }

  /** The length of the number at {@code start}; 0 if there is none, or it starts with a zero. */
  private static int digitsAt(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return text.startsWith("0", start) ? 0 : end - start;
  }

  /** Whether this is an integer or a vector of them. */
  public boolean isInteger() {
    return kind == Kind.INTEGER;
  }

  /** Whether this is a floating-point number or a vector of them. */
  public boolean isFloat() {
    return kind == Kind.FLOAT;
  }

  /** The width of the whole value. */
  public int bits() {
    return bits;
  }

  /** The bytes that a store of this type writes. */
  public int bytes() {
    return (bits + 7) / 8;
  }

  /** The number of elements; 1 for a scalar. */
  public int lanes() {
    return lanes;
  }

  /** Whether this has more than one element. */
  public boolean isVector() {
    return lanes > 1;
  }

  /** The type of one element; a scalar is its own. */
  public ValueType element() {
    return isVector()
        ? new ValueType(name.substring(("v" + lanes).length()), kind, bits / lanes, 1)
        : this;
  }

  /** The vector of {@code count} of this type's elements; for a count of 1, the element. */
  public ValueType times(int count) {
    ValueType element = element();
    return count == 1
        ? element
        : new ValueType("v" + count + element.name, kind, count * element.bits, count);
  }

  /** Whether this is one of {@code types}. */
  public boolean isOneOf(ValueType... types) {
    for (ValueType type : types) {
      if (equals(type)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof ValueType type
            && bits == type.bits
            && kind == type.kind
            && name.equals(type.name));
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
