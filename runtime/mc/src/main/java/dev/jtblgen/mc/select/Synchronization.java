package dev.jtblgen.mc.select;

/** How an atomic access or a fence is ordered, and with which threads. */
public record Synchronization(Ordering ordering, Scope scope) {
  /**
   * The synchronization of an ordinary access, and of an atomic access that asks for the target's
   * default.
   */
  public static final Synchronization NONE = new Synchronization(Ordering.NONE, Scope.DEFAULT);

  /** The strongest: sequentially consistent, with every thread. */
  public static final Synchronization FULL = new Synchronization(Ordering.SEQ_CST, Scope.SYSTEM);

  /** The orderings of C++. */
  public enum Ordering {
    NONE,
    RELAXED,
    ACQUIRE,
    RELEASE,
    ACQ_REL,
    SEQ_CST;

    /** Whether later accesses must wait for this one. */
    public boolean acquires() {
      return this == ACQUIRE || this == ACQ_REL || this == SEQ_CST;
    }

    /** Whether this access must wait for earlier ones. */
    public boolean releases() {
      return this == RELEASE || this == ACQ_REL || this == SEQ_CST;
    }
  }

  /** Sets of threads. From {@link #THREAD} on, each is within the next. */
  public enum Scope {
    /** Whatever the target's instruction has if it states no scope. */
    DEFAULT,
    THREAD,
    /** A work-group of OpenCL, or a block of CUDA. */
    GROUP,
    /** The groups that can reach each other's shared memory. */
    CLUSTER,
    DEVICE,
    SYSTEM
  }

  /** Whether there is any ordering, even a relaxed one. */
  public boolean isOrdered() {
    return ordering != Ordering.NONE;
  }

  /** The same scope with another ordering. */
  public Synchronization with(Ordering other) {
    return new Synchronization(other, scope);
  }
}
