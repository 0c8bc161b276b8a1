package dev.jtblgen.ptx.generated;

import dev.jtblgen.mc.TargetDescription;

/** Has the stock description generated into this package, and registered. */
@TargetDescription("PTX/PTX.td")
final class Stock {
  private Stock() {}
}
