package dev.jtblgen.codegen.spi;

/** What becomes of the doubles of a module. */
public enum Doubles {
  /** The register classes and the patterns decide, as for any other type. */
  AS_DESCRIBED,
  /** The subtarget lacks the registers of its description, so doubles are moved as integers. */
  ONLY_MOVED,
  /** The same, and arithmetic is done in floats, because the user has asked for that. */
  DEMOTED
}
