package dev.jtblgen.sim.internal.machine;

/** The threads with which an atomic access or a fence synchronizes, from the fewest to the most. */
public enum MemoryScope {
  BLOCK(0),
  CLUSTER(1),
  DEVICE(2);

  /** The number of narrower scopes. */
  final int level;

  MemoryScope(int level) {
    this.level = level;
  }
}
