package dev.jtblgen.sim.internal.machine;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Little-endian integers in byte arrays. */
public final class Bytes {
  private static final VarHandle SHORTS = view(short[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle LONGS = view(long[].class);

  private Bytes() {}

  /** Reads 1, 2, 4 or 8 bytes, zero-extended. */
  public static long read(byte[] bytes, int index, int size) {
    return switch (size) {
      case 1 -> bytes[index] & 0xFFL;
      case 2 -> (short) SHORTS.get(bytes, index) & 0xFFFFL;
      case 4 -> (int) INTS.get(bytes, index) & 0xFFFFFFFFL;
      default -> (long) LONGS.get(bytes, index);
    };
  }

  /** Writes the low 1, 2, 4 or 8 bytes of a value. */
  public static void write(byte[] bytes, int index, int size, long value) {
    switch (size) {
      case 1 -> bytes[index] = (byte) value;
      case 2 -> SHORTS.set(bytes, index, (short) value);
      case 4 -> INTS.set(bytes, index, (int) value);
      default -> LONGS.set(bytes, index, value);
    }
  }

  /** Rounds up to a multiple of a power of two. */
  public static long alignUp(long value, int alignment) {
    return (value + alignment - 1) & -alignment;
  }

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
  }
}
