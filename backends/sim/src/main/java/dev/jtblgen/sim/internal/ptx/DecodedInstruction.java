package dev.jtblgen.sim.internal.ptx;

/** A decoded instruction. A slot of {@code registers} holds its value zero-extended. */
@FunctionalInterface
interface DecodedInstruction {
  void run(PtxThread thread, long[] registers);
}
