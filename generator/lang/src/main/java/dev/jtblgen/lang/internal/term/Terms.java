package dev.jtblgen.lang.internal.term;

/** Copies arrays of terms. */
public final class Terms {
  private Terms() {}

  /** As {@code Arrays.copyOf}, which makes its array by reflection unless it is well optimized. */
  public static Term[] copyOf(Term[] original, int length) {
    Term[] copy = new Term[length];
    System.arraycopy(original, 0, copy, 0, Math.min(original.length, length));
    return copy;
  }
}
