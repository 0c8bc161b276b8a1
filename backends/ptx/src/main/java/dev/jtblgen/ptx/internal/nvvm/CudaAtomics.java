package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.codegen.spi.FlushToZero;
import dev.jtblgen.ir.Atomicity;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Metadata;

/**
 * Marks the atomic updates that have the semantics of CUDA's {@code atomicAdd}: an {@code atom}
 * with no ordering and no scope.
 */
public final class CudaAtomics {
  private static final String MARK = "jtblgen.cuda.atomic";

  private CudaAtomics() {}

  /** Makes an {@code atomicrmw} relaxed, gives it the device's scope, and lets it flush floats. */
  public static void relax(Instruction update) {
    update.setAtomicity(
        new Atomicity(Atomicity.Ordering.MONOTONIC, Atomicity.Ordering.NOT_ATOMIC, "device"));
    update.setMetadata(MARK, new Metadata.Node());
    FlushToZero.mark(update);
  }

  public static boolean isRelaxed(Instruction atomic) {
    return atomic.metadata().containsKey(MARK);
  }
}
