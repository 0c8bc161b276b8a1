package dev.jtblgen.lang.internal.term;

import org.jspecify.annotations.Nullable;

/** A known integer. */
public final class IntTerm extends Term {
  private static final IntTerm[] SMALL = new IntTerm[258];

  static {
    for (int i = 0; i < SMALL.length; i++) {
      SMALL[i] = new IntTerm(i - 1);
    }
  }

  public final long value;

  private IntTerm(long value) {
    super(Shape.leaf(0));
    this.value = value;
  }

  public static IntTerm of(long value) {
    return value >= -1 && value < SMALL.length - 1 ? SMALL[(int) value + 1] : new IntTerm(value);
  }

  public static IntTerm of(boolean truth) {
    return of(truth ? 1 : 0);
  }

  @Override
  public Type type() {
    return Type.INT;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof IntTerm other && value == other.value;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(value * 0x9E3779B97F4A7C15L);
  }
}
