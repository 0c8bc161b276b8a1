package dev.jtblgen.ir;

/** Arithmetic on alignments, which are powers of two. */
public final class Alignments {
  private Alignments() {}

  /** The first multiple of {@code alignment} that is not below {@code value}. */
  public static long roundUp(long value, long alignment) {
    return (value + alignment - 1) & -alignment;
  }

  /** The alignment that is still guaranteed at {@code offset} bytes from an aligned address. */
  public static long atOffset(long alignment, long offset) {
    return Long.lowestOneBit(alignment | offset);
  }
}
