package dev.jtblgen.mc.hooks;

/** Tests and conversions of numbers, for translated conditions and for hooks. */
public final class Numbers {
  private Numbers() {}

  /** Whether {@code value} is a signed number of {@code width} bits. */
  public static boolean isSigned(long value, int width) {
    return width == 0 ? value == 0 : signExtend(value, width) == value;
  }

  /** Whether {@code value} is an unsigned number of {@code width} bits. */
  public static boolean isUnsigned(long value, int width) {
    return width >= Long.SIZE || value >>> width == 0;
  }

  /** Whether {@code value} is a signed number of {@code width} bits, and then so many zeros. */
  public static boolean isSigned(long value, int width, int zeros) {
    return isSigned(value, width + zeros) && Long.numberOfTrailingZeros(value) >= zeros;
  }

  /** Whether {@code value} is an unsigned number of {@code width} bits, and then so many zeros. */
  public static boolean isUnsigned(long value, int width, int zeros) {
    return isUnsigned(value, width + zeros) && Long.numberOfTrailingZeros(value) >= zeros;
  }

  /** The lowest {@code width} bits, read as a signed number. */
  public static long signExtend(long bits, int width) {
    return width >= Long.SIZE ? bits : bits << (Long.SIZE - width) >> (Long.SIZE - width);
  }

  /** The {@code width} bits from {@code low} up. */
  public static long field(long bits, int low, int width) {
    return width >= Long.SIZE ? bits >>> low : (bits >>> low) & ((1L << width) - 1);
  }
}
