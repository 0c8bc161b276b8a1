package dev.jtblgen.sim.internal.amdil;

/** A decoded operation on a thread's slots. */
@FunctionalInterface
interface MicroOp {
  void run(IlThread thread, int[] slots);
}
