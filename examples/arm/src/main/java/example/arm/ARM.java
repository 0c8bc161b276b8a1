package example.arm;

import dev.jtblgen.mc.TargetDescription;

/** Generates the target {@code arm} into this package, and registers it. */
@TargetDescription("ARM.td")
public final class ARM {
  private ARM() {}
}
