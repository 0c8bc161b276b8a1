package dev.jtblgen.sim.internal.machine;

/** The contents of whatever is unset or undefined: the same on every run, and no byte is zero. */
public final class Garbage {
  private Garbage() {}

  public static long of(long seed) {
    long mixed = (seed + 0x5EED) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 29)) * 0xD6E8FEB86659FD93L;
    return (mixed ^ (mixed >>> 32)) | 0x1010101010101010L;
  }

  public static int word(long seed) {
    return (int) of(seed);
  }

  public static byte[] bytes(int size) {
    byte[] bytes = new byte[size];
    fill(bytes, size);
    return bytes;
  }

  public static void fill(byte[] bytes, long seed) {
    long word = 0;
    for (int i = 0; i < bytes.length; i++) {
      word = i % 8 == 0 ? of(seed * 0x10001 + i) : word >>> 8;
      bytes[i] = (byte) word;
    }
  }
}
