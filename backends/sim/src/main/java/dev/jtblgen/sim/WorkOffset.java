package dev.jtblgen.sim;

/** OpenCL's global work offset: the global id of the first work-item, in each dimension. */
public record WorkOffset(long x, long y, long z) {
  /** Both drivers pass an offset in 32 bits. */
  static final long MAX = 0xFFFF_FFFFL;

  /** The offset of a launch that gives none. */
  public static final WorkOffset ZERO = new WorkOffset(0, 0, 0);

  /** Checks that each offset is from 0 to 2^32 - 1. */
  public WorkOffset {
    if (((x | y | z) & ~MAX) != 0) {
      throw new IllegalArgumentException("each offset must be from 0 to " + MAX);
    }
  }
}
