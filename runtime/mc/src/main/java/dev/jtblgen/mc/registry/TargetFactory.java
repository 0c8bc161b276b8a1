package dev.jtblgen.mc.registry;

import java.util.List;

/**
 * The hand-written half of a back end, which a description names in its {@code BackEnd} record. An
 * implementation is public, and has a public constructor with no parameters.
 */
public interface TargetFactory {
  /** The values of {@code -march} that the back end has, the default first. */
  List<String> architectures();

  /**
   * Makes the target for one architecture. This must be quick, because it is called for every
   * registered back end.
   *
   * @param name what the target calls itself
   * @param description the back end's own description, or any extension of it
   */
  Target create(String name, String architecture, DrivenDescription description);
}
