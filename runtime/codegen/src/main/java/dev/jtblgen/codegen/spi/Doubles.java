package dev.jtblgen.codegen.spi;

/** What becomes of the doubles of a module. */
public enum Doubles {
  /** Doubles are legalized by the register classes and the patterns, like any other type. */
  AS_DESCRIBED,
  /**
   * The subtarget lacks the description's registers for doubles, so doubles are only moved, as
   * integers.
   */
  ONLY_MOVED,
  /**
   * Like {@link #ONLY_MOVED}, but arithmetic on doubles is done in floats, at the user's request.
   */
  DEMOTED
}
