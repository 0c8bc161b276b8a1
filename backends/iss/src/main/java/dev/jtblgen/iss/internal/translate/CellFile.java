package dev.jtblgen.iss.internal.translate;

/**
 * The cells as translated code keeps them: in the static fields of a generated class. Every write
 * goes straight to its field. So entering and leaving a region costs nothing, and the state is
 * exact at a fault.
 */
public interface CellFile {
  /** Takes the values of the cells. */
  void copyFrom(long[] cells);

  /** Gives the values of the cells. */
  void copyTo(long[] cells);
}
