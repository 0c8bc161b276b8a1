package example.powerpc;

import dev.jtblgen.mc.TargetDescription;

/** Generates the target {@code powerpc} into this package, and registers it. */
@TargetDescription("PowerPC.td")
public final class PowerPC {
  private PowerPC() {}
}
