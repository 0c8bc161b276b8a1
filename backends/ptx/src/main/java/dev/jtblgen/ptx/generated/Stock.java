package dev.jtblgen.ptx.generated;

import dev.jtblgen.mc.TargetDescription;

/** Makes the annotation processor generate the stock description into this package. */
@TargetDescription("PTX/PTX.td")
final class Stock {
  private Stock() {}
}
