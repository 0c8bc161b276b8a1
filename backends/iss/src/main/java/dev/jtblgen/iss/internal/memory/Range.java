package dev.jtblgen.iss.internal.memory;

/** Consecutive addresses. All numbers are unsigned. */
public record Range(long start, long size) {
  /** Every address but the last of 64 bits. */
  public static final Range ALL = new Range(0, -1);

  /** The address after the last one. */
  public long end() {
    return start + size;
  }

  /** Whether an address is in the range. */
  public boolean contains(long address) {
    return Long.compareUnsigned(address - start, size) < 0;
  }

  /** Whether all of {@code length} bytes at an address are in the range. */
  public boolean contains(long address, long length) {
    return contains(address) && Long.compareUnsigned(length, end() - address) <= 0;
  }

  /** Whether any of {@code length} bytes at an address is in the range. */
  public boolean overlaps(long address, long length) {
    return contains(address) || Long.compareUnsigned(start - address, length) < 0;
  }
}
