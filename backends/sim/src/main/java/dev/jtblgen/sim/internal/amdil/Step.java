package dev.jtblgen.sim.internal.amdil;

/** A decoded operation on a thread's slots. */
@FunctionalInterface
interface Step {
  void run(IlThread thread, int[] slots);
}
