package dev.jtblgen.loader.internal;

import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetProvider;
import java.util.List;
import java.util.Objects;

/** Asks a provider for its targets. */
final class Providers {
  private Providers() {}

  static List<Target> targetsOf(ClassLoader loader, String provider) {
    try {
      return List.copyOf(
          Class.forName(provider, true, loader)
              .asSubclass(TargetProvider.class)
              .getConstructor()
              .newInstance()
              .targets());
    } catch (InvalidTargetException absent) {
      throw new LoadException("load", absent.getMessage() + "; give its jar to --load");
    } catch (ReflectiveOperationException | LinkageError | ClassCastException failure) {
      throw new LoadException(
          "load",
          "cannot load "
              + provider
              + ": "
              + Objects.requireNonNullElse(failure.getCause(), failure));
    }
  }
}
