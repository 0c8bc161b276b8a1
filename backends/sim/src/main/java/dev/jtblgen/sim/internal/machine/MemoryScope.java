package dev.jtblgen.sim.internal.machine;

/** The threads with which an atomic access or a fence synchronizes, from the fewest to the most. */
public enum MemoryScope {
  BLOCK,
  CLUSTER,
  DEVICE
}
