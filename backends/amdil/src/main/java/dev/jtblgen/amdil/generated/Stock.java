package dev.jtblgen.amdil.generated;

import dev.jtblgen.mc.TargetDescription;

/** Makes the annotation processor generate the stock description into this package. */
@TargetDescription("AMDIL/AMDIL.td")
final class Stock {
  private Stock() {}
}
