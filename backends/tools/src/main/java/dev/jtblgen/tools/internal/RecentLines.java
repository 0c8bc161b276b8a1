package dev.jtblgen.tools.internal;

import java.util.Arrays;

/**
 * A cache of the printed lines of recent instructions, by their bytes. Real code repeats the same
 * few instructions. Everything is kept in two arrays, since following references would dominate the
 * time of a lookup.
 */
final class RecentLines {
  static final int ABSENT = -1;

  private static final int SLOT_BITS = 17;
  private static final int TEXT_BYTES = 1 << 22;
  private static final int LONGEST_LINE = 0xFF;

  /** For each slot a key, and then the line's start and length and the instruction's size. */
  private final long[] slots = new long[2 << SLOT_BITS];

  private final byte[] text = new byte[TEXT_BYTES];
  private int used;

  /**
   * Packs the bytes into a key, below a leading 1 bit that gives their count. Returns 0 if they do
   * not fit.
   */
  static long keyOf(byte[] bytes, int start, int count) {
    long key = 1;
    for (int index = 0; index < count; index++) {
      key = key << Byte.SIZE | (bytes[start + index] & 0xFF);
    }
    return count < Long.BYTES ? key : 0;
  }

  private static int slotOf(long key) {
    return 2 * (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
  }

  /** Adds the line to a page and returns the instruction's size, or else {@link #ABSENT}. */
  int copy(long key, Page page) {
    int slot = slotOf(key);
    if (key == 0 || slots[slot] != key) {
      return ABSENT;
    }
    long entry = slots[slot + 1];
    page.add(text, (int) (entry >>> 16), (int) (entry >>> 8) & 0xFF);
    return (int) entry & 0xFF;
  }

  void keep(long key, byte[] line, int size) {
    if (key == 0 || line.length > LONGEST_LINE) {
      return;
    }
    if (used + line.length > text.length) {
      Arrays.fill(slots, 0);
      used = 0;
    }
    System.arraycopy(line, 0, text, used, line.length);
    slots[slotOf(key)] = key;
    slots[slotOf(key) + 1] = (long) used << 16 | (long) line.length << 8 | size;
    used += line.length;
  }
}
