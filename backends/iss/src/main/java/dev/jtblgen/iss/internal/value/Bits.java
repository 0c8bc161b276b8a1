package dev.jtblgen.iss.internal.value;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import java.math.BigInteger;

/** Numbers of 1 to 64 bits in a {@code long}. */
public final class Bits {
  private Bits() {}

  /** The low {@code width} bits. */
  public static long mask(int width) {
    return -1L >>> (Long.SIZE - width);
  }

  /** The low {@code width} bits of a value as two's complement. */
  public static long signed(long value, int width) {
    return value << (Long.SIZE - width) >> (Long.SIZE - width);
  }

  /** A value of any width, whose bits above the 64th are zeros. */
  public static BitValue unsigned(ValueType type, long value) {
    BigInteger low = BigInteger.valueOf(value & Long.MAX_VALUE);
    return new BitValue(type, value < 0 ? low.setBit(Long.SIZE - 1) : low);
  }
}
