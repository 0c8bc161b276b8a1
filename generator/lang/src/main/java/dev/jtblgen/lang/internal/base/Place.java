package dev.jtblgen.lang.internal.base;

/**
 * A span packed into a {@code long}: two offsets in the one address space that {@link SourceMap}
 * lays all files out in. Variables that hold one are called {@code at}.
 */
public final class Place {
  /** No place. No file starts at offset 0. */
  public static final long NONE = 0;

  private Place() {}

  public static long of(int start, int end) {
    return (long) start << 32 | end;
  }

  public static int start(long at) {
    return (int) (at >>> 32);
  }

  public static int end(long at) {
    return (int) at;
  }
}
