package dev.jtblgen.amdil.generated;

import dev.jtblgen.mc.TargetDescription;

/** Has the stock description generated into this package, and registered. */
@TargetDescription("AMDIL/AMDIL.td")
final class Stock {
  private Stock() {}
}
