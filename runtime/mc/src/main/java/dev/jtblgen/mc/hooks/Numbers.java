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

  /**
   * Whether {@code value} is a signed number of {@code width} bits, shifted left by {@code zeros}.
   */
  public static boolean isSigned(long value, int width, int zeros) {
    return isSigned(value, width + zeros) && Long.numberOfTrailingZeros(value) >= zeros;
  }

  /**
   * Whether {@code value} is an unsigned number of {@code width} bits, shifted left by {@code
   * zeros}.
   */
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

  /** The lowest {@code width} bits, rotated right among themselves. */
  public static long rotateRight(long bits, long amount, int width) {
    int by = Math.floorMod(amount, width);
    return field(field(bits, 0, width) >>> by | bits << (width - by), 0, width);
  }

  /** The lowest {@code width} bits, in the opposite order. */
  public static long reverse(long bits, int width) {
    return Long.reverse(bits) >>> (Long.SIZE - width);
  }

  /** How many bits are set. */
  public static long countOnes(long bits) {
    return Long.bitCount(bits);
  }

  /** How many zeros are below the lowest set bit; 64 for 0. */
  public static long countTrailingZeros(long bits) {
    return Long.numberOfTrailingZeros(bits);
  }

  /** The choice at {@code index}, or 0 if there is none. */
  public static long pick(long index, long... choices) {
    return index >= 0 && index < choices.length ? choices[(int) index] : 0;
  }
}
