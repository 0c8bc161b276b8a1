package example.msp430;

import dev.jtblgen.mc.TargetDescription;

/** Generates the target {@code msp430} into this package, and registers it. */
@TargetDescription("MSP430.td")
public final class MSP430 {
  private MSP430() {}
}
