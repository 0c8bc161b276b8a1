package dev.jtblgen.ir;

/**
 * How a memory access is ordered against other threads.
 *
 * @param failureOrdering the ordering of a {@code cmpxchg} that fails; not atomic for any other
 *     instruction
 * @param scope the name in {@code syncscope}; empty for the whole system
 */
public record Atomicity(Ordering ordering, Ordering failureOrdering, String scope) {
  /** An ordinary access. */
  public static final Atomicity NONE = of(Ordering.NOT_ATOMIC);

  /** The orderings. In IR each is its name in lower case. */
  public enum Ordering {
    NOT_ATOMIC,
    UNORDERED,
    MONOTONIC,
    ACQUIRE,
    RELEASE,
    ACQ_REL,
    SEQ_CST
  }

  /** An ordering with system scope. */
  public static Atomicity of(Ordering ordering) {
    return new Atomicity(ordering, Ordering.NOT_ATOMIC, "");
  }

  /** Whether there is any ordering, even {@code unordered}. */
  public boolean isAtomic() {
    return ordering != Ordering.NOT_ATOMIC;
  }
}
