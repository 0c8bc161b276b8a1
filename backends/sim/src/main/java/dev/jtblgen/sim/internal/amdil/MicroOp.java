package dev.jtblgen.sim.internal.amdil;

/**
 * One decoded operation on a thread's slots. An instruction usually becomes one for each lane that
 * it writes.
 */
@FunctionalInterface
interface MicroOp {
  void run(IlThread thread, int[] slots);
}
