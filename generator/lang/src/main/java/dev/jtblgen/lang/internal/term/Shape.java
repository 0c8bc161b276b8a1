package dev.jtblgen.lang.internal.term;

import dev.jtblgen.lang.internal.base.Limit;

/**
 * Adds up a term's flags, depth and size from its parts, in a {@code long}, and checks the limits.
 */
final class Shape {
  private Shape() {}

  static long leaf(int flags) {
    return of(flags, 0, 1);
  }

  static long of(int flags, int depth, long size) {
    Limit.NESTING.check(depth);
    Limit.VALUE_SIZE.check(size);
    return size << 32 | (long) depth << 8 | flags;
  }

  static long around(int ownFlags, Term part) {
    return of(ownFlags | part.flags, part.depth + 1, part.size + 1L);
  }

  static long around(int ownFlags, Term[] parts) {
    int flags = ownFlags;
    int depth = 0;
    long size = 1;
    for (Term part : parts) {
      flags |= part.flags;
      depth = Math.max(depth, part.depth);
      size += part.size;
    }
    return of(flags, depth + 1, size);
  }

  static int flags(long shape) {
    return (int) shape & 0xFF;
  }

  static int depth(long shape) {
    return (int) shape >>> 8;
  }

  static int size(long shape) {
    return (int) (shape >>> 32);
  }
}
