package dev.jtblgen.mc;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The type of a machine value, such as {@code i32} or {@code v4f32}. Equal if the names are. */
public final class ValueType {
  private static final Pattern NUMERIC =
      Pattern.compile("(?:v([1-9][0-9]{0,6}))?(i|f|bf)([1-9][0-9]{0,7})");

  public static final ValueType I1 = integer(1);
  public static final ValueType I8 = integer(8);
  public static final ValueType I16 = integer(16);
  public static final ValueType I32 = integer(32);
  public static final ValueType I64 = integer(64);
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
    return new ValueType("i" + bits, Kind.INTEGER, bits, 1);
  }

  /** The type that a description calls {@code name}. A name that spells no number has no size. */
  public static ValueType named(String name) {
    Matcher parts = NUMERIC.matcher(name);
    if (!parts.matches()) {
      return new ValueType(name, Kind.OTHER, 0, 1);
    }
    int lanes = parts.group(1) == null ? 1 : Integer.parseInt(parts.group(1));
    Kind kind = parts.group(2).equals("i") ? Kind.INTEGER : Kind.FLOAT;
    return new ValueType(name, kind, lanes * Integer.parseInt(parts.group(3)), lanes);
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
    return other instanceof ValueType type && bits == type.bits && name.equals(type.name);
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
