package example.acme;

import dev.jtblgen.mc.TargetDescription;

/** Generates what the extension adds into this package, and registers the target {@code acme}. */
@TargetDescription("Acme.td")
public final class Acme {
  private Acme() {}
}
