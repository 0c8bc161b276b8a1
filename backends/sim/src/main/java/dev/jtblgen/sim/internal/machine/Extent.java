package dev.jtblgen.sim.internal.machine;

/** A size or a position in three dimensions. */
public record Extent(int x, int y, int z) {
  public int get(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  public long count() {
    return (long) x * y * z;
  }

  /** The product on each axis, such as the threads of a grid of blocks. */
  public Extent times(Extent other) {
    return new Extent(x * other.x, y * other.y, z * other.z);
  }

  public Extent plus(Extent other) {
    return new Extent(x + other.x, y + other.y, z + other.z);
  }

  /** The position with this flat index; x varies fastest. */
  public Extent position(long index) {
    return new Extent((int) (index % x), (int) (index / x % y), (int) (index / x / y));
  }

  public long flatten(Extent position) {
    return ((long) position.z * y + position.y) * x + position.x;
  }

  @Override
  public String toString() {
    return "(" + x + "," + y + "," + z + ")";
  }
}
