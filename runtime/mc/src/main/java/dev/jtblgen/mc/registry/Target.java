package dev.jtblgen.mc.registry;

import dev.jtblgen.mc.subtarget.FeatureTable;

/** A target under the name that {@code -march} and triples use. */
public interface Target {
  /** The name, such as {@code nvptx64}. */
  String name();

  /**
   * The first part of the triples that the target is for. An extension of a back end has a name of
   * its own, and the architecture of the target that it extends.
   */
  default String architecture() {
    return name();
  }

  /** One line for a list of targets. */
  String description();

  /** Its processors and features. */
  FeatureTable features();
}
