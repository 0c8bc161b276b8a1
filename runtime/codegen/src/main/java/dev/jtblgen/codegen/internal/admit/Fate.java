package dev.jtblgen.codegen.internal.admit;

/**
 * How the compiler treats a {@link Construct}, unless the back end implements the construct itself.
 */
public sealed interface Fate {
  /** Every back end gives the construct its meaning. */
  record Honoured() implements Fate {}

  /** No program computes anything else without the construct. */
  record Hint(String reason) implements Fate {}

  /**
   * The module is not compiled.
   *
   * @param reason what the compiler would have to do, as the end of an error message
   */
  record Refused(String reason, When when) implements Fate {}

  /** Where a refused construct has an effect. Anywhere else, it can be ignored safely. */
  enum When {
    ALWAYS,
    /** On a function with a body, since it says how to compile the body. */
    DEFINED,
    /** On a function that computes with floating-point numbers. */
    COMPUTES_WITH_FLOATS,
    /** On a function that has an array, or an object of variable size, on its stack. */
    HAS_STACK_ARRAY,
    /** The same, or on a function that takes the address of any object on its stack. */
    EXPOSES_STACK
  }
}
