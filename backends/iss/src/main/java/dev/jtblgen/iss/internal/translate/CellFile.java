package dev.jtblgen.iss.internal.translate;

/**
 * The cells as translated code keeps them: in the static fields of a generated class. Every write
 * goes there at once, so a region is entered and left at no cost, and a fault finds the state
 * exact.
 */
public interface CellFile {
  /** Takes the values of the cells. */
  void copyFrom(long[] cells);

  /** Gives the values of the cells. */
  void copyTo(long[] cells);
}
