package dev.jtblgen.codegen.spi;

/** Which calls are replaced by the body of their callee. */
public enum InliningPolicy {
  /** Only those marked {@code alwaysinline}. */
  ALWAYS_INLINE_ONLY,
  /** Also, from -O1, calls of small functions and the only call of an internal one. */
  BY_COST,
  /**
   * Every direct call of a defined function, {@code noinline} or not, for targets without calls.
   * One that cannot be inlined, such as a recursive one, is refused at its line.
   */
  EVERYTHING,
  /**
   * As {@link #BY_COST}, for targets where bytes count: a function that is longer than its call is
   * copied only into a loop.
   */
  INTO_LOOPS;

  /** The attribute of a call that no policy inlines. */
  public static final String KEEP_CALL = "jtblgen-keep-call";
}
