package example.rv32;

import dev.jtblgen.mc.TargetDescription;

/** Generates the target {@code riscv32} into this package, and registers it. */
@TargetDescription("RV32.td")
public final class RV32 {
  private RV32() {}
}
