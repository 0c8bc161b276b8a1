package dev.jtblgen.model.internal.common;

/** Where a record comes from. Each layer adds to those before it. */
public enum Layer {
  /** The expansions of the base library. */
  STANDARD,
  TARGET,
  /** What a description adds to the description of a back end that it includes. */
  EXTENSION
}
