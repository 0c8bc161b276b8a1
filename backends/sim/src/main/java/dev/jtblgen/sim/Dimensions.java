package dev.jtblgen.sim;

import dev.jtblgen.sim.internal.machine.Extent;

/** The shape of a grid, a block or an image. Each size is at least 1. */
public record Dimensions(int x, int y, int z) {
  /** Checks the sizes. */
  public Dimensions {
    if (x < 1 || y < 1 || z < 1) {
      throw new IllegalArgumentException("each size must be at least 1");
    }
    if ((double) x * y * z > Integer.MAX_VALUE) {
      throw new IllegalArgumentException("the product of the sizes must be below 2^31");
    }
  }

  /** A shape with one dimension. */
  public static Dimensions of(int x) {
    return new Dimensions(x, 1, 1);
  }

  /** The product of the sizes. */
  public int count() {
    return x * y * z;
  }

  Extent toExtent() {
    return new Extent(x, y, z);
  }
}
