package dev.jtblgen.tools.internal;

import org.jspecify.annotations.Nullable;

/**
 * The lines of recent instructions, by their bytes. Compiled code uses few encodings many times,
 * and a look-up costs much less than matching aliases and printing.
 *
 * <p>Threads share it without a lock: an entry is immutable, and a lost one is only printed again.
 */
final class RecentLines {
  private static final int INDEX_BITS = 15;

  /** One byte of a key holds the size. */
  private static final int LONGEST = Long.BYTES - 1;

  private record Entry(long key, String line) {}

  private final @Nullable Entry[] entries = new Entry[1 << INDEX_BITS];

  /** What stands for an instruction's bytes; 0, which is never found, if there are too many. */
  static long keyOf(byte[] bytes, int start, int size) {
    if (size > LONGEST) {
      return 0;
    }
    long key = size;
    for (int at = start; at < start + size; at++) {
      key = key << Byte.SIZE | (bytes[at] & 0xFF);
    }
    return key;
  }

  @Nullable String find(long key) {
    Entry entry = entries[indexOf(key)];
    return entry != null && entry.key() == key ? entry.line() : null;
  }

  void keep(long key, String line) {
    if (key != 0) {
      entries[indexOf(key)] = new Entry(key, line);
    }
  }

  private static int indexOf(long key) {
    return (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - INDEX_BITS));
  }
}
