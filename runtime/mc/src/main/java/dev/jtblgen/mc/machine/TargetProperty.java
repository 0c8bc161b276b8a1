package dev.jtblgen.mc.machine;

/** A bit of {@code TargetProperties} in {@code jtblgen/TargetProperties.td}, which documents it. */
public enum TargetProperty {
  ASSEMBLER_ADDS_OFFSETS,
  COMBINES_FLOAT_COMPARISONS,
  COMPUTES_CONSTANTS,
  HAS_OPENCL_BUILTINS,
  /**
   * Set if some pattern has a {@code post_inc} or a {@code pre_inc}. No record states this
   * property.
   */
  INCREMENTS_POINTERS,
  IS_SINGLE_THREADED,
  OMITS_AVAILABLE_EXTERNALLY
}
