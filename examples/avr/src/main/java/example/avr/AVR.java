package example.avr;

import dev.jtblgen.mc.TargetDescription;

/** Generates the target {@code avr} into this package, and registers it. */
@TargetDescription("AVR.td")
public final class AVR {
  private AVR() {}
}
