package dev.jtblgen.mc.registry;

import java.util.List;

/**
 * A back end, as {@link java.util.ServiceLoader} finds it. The annotation processor registers a
 * class that implements this and has a {@link dev.jtblgen.mc.TargetDescription}.
 */
public interface TargetProvider {
  /** The targets of the back end. */
  List<? extends Target> targets();
}
