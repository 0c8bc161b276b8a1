package dev.jtblgen.mc.registry;

import dev.jtblgen.mc.subtarget.FeatureTable;

/** A target under the name that {@code -march} and triples use. */
public interface Target {
  /** The name, such as {@code nvptx64}. */
  String name();

  /** One line for a list of targets. */
  String description();

  /** Its processors and features. */
  FeatureTable features();
}
