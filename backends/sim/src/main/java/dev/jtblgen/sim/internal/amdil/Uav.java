package dev.jtblgen.sim.internal.amdil;

/** A declared UAV. The size is that of a private one, for each thread. */
record Uav(int id, Kind kind, int size) {
  enum Kind {
    RAW,
    ARENA,
    PRIVATE,
    IMAGE
  }

  /** The id by which the metadata knows this UAV: the arena ids from 12 up are parts of arena 8. */
  int boundId() {
    return kind == Kind.ARENA ? 8 : id;
  }
}
