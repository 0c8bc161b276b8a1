package dev.jtblgen.sim;

import dev.jtblgen.sim.internal.floats.Exact;
import dev.jtblgen.sim.internal.machine.Bytes;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable sequence of numbers of one type. Two are equal if their types and bits are. */
public final class Values {
  private final ElementType type;
  private final byte[] bytes;

  /** Takes over the array. */
  Values(ElementType type, byte[] bytes) {
    this.type = type;
    this.bytes = bytes;
  }

  /** Elements with the low bits of each number; for a float type, these are bit patterns. */
  public static Values of(ElementType type, long... bits) {
    byte[] bytes = new byte[Math.multiplyExact(bits.length, type.size())];
    for (int i = 0; i < bits.length; i++) {
      Bytes.write(bytes, i * type.size(), type.size(), bits[i]);
    }
    return new Values(type, bytes);
  }

  /** Elements of type {@code i32}. */
  public static Values ofInts(int... values) {
    return of(ElementType.I32, Arrays.stream(values).asLongStream().toArray());
  }

  /** Elements of type {@code f32}. */
  public static Values ofFloats(float... values) {
    long[] bits = new long[values.length];
    Arrays.setAll(bits, i -> Float.floatToRawIntBits(values[i]));
    return of(ElementType.F32, bits);
  }

  /** Elements of type {@code f64}. */
  public static Values ofDoubles(double... values) {
    return of(
        ElementType.F64, Arrays.stream(values).mapToLong(Double::doubleToRawLongBits).toArray());
  }

  /** A run of zeros. */
  public static Values zeros(ElementType type, int count) {
    return new Values(type, new byte[Math.multiplyExact(count, type.size())]);
  }

  /** The type of every element. */
  public ElementType type() {
    return type;
  }

  /** The number of elements. */
  public int size() {
    return bytes.length / type.size();
  }

  /** An element's bits: sign-extended for a signed integer type, else zero-extended. */
  public long getLong(int index) {
    long bits = Bytes.read(bytes, Objects.checkIndex(index, size()) * type.size(), type.size());
    int spare = 64 - 8 * type.size();
    return type.isSigned() ? bits << spare >> spare : bits;
  }

  /** An element's numeric value, rounded if it is a large 64-bit integer. */
  public double getDouble(int index) {
    long bits = getLong(index);
    return switch (type) {
      case F32 -> Float.intBitsToFloat((int) bits);
      case F64 -> Double.longBitsToDouble(bits);
      default -> Exact.integer(bits, type.isSigned()).nearest();
    };
  }

  /** Every element, as {@link #getLong} gives it. */
  public long[] toLongArray() {
    return IntStream.range(0, size()).mapToLong(this::getLong).toArray();
  }

  /** A copy of the elements in little-endian order. */
  public byte[] toByteArray() {
    return bytes.clone();
  }

  /** An element as a launch file spells it. */
  String format(int index) {
    long bits = getLong(index);
    if (!type.isFloat()) {
      return type.isSigned() ? Long.toString(bits) : Long.toUnsignedString(bits);
    }
    double value = getDouble(index);
    if (Double.isFinite(value)) {
      return type == ElementType.F32 ? Float.toString((float) value) : Double.toString(value);
    }
    return Double.isNaN(value) ? "\"nan\"" : value > 0 ? "\"inf\"" : "\"-inf\"";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Values that && type == that.type && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return 31 * type.size() + Arrays.hashCode(bytes);
  }

  /** The elements as a JSON list. */
  @Override
  public String toString() {
    return IntStream.range(0, size())
        .mapToObj(this::format)
        .collect(Collectors.joining(",", "[", "]"));
  }
}
