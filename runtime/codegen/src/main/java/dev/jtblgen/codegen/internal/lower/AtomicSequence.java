package dev.jtblgen.codegen.internal.lower;

import static dev.jtblgen.mc.select.Synchronization.FULL;
import static dev.jtblgen.mc.select.Synchronization.NONE;

import dev.jtblgen.ir.Atomicity;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.mc.select.Synchronization;

/**
 * How a target orders one atomic instruction: a fence, the access, and a fence. A fence that is
 * {@link Synchronization#NONE} is left out. The instruction {@code fence} has only the first.
 */
public record AtomicSequence(
    Synchronization before, Synchronization access, Synchronization after) {
  /** No fence, and the target's plainest access. */
  public static final AtomicSequence PLAIN = new AtomicSequence(NONE, NONE, NONE);

  /** For a target that has one kind of fence, and no access that orders anything. */
  public static AtomicSequence withFences(Instruction atomic, Synchronization asked) {
    Synchronization.Ordering ordering = asked.ordering();
    return new AtomicSequence(
        ordering.releases() || atomic.is(Opcode.FENCE) ? FULL : NONE,
        NONE,
        ordering.acquires() ? FULL : NONE);
  }

  /**
   * What the IR asks for. A {@code cmpxchg} gets one ordering that serves for both its outcomes.
   */
  static Synchronization askedBy(Atomicity atomicity) {
    Synchronization.Ordering success = orderingOf(atomicity.ordering());
    Synchronization.Ordering failure = orderingOf(atomicity.failureOrdering());
    Synchronization.Ordering both = success;
    if (failure == Synchronization.Ordering.SEQ_CST) {
      both = failure;
    } else if (failure.acquires() && !success.acquires()) {
      both = success.releases() ? Synchronization.Ordering.ACQ_REL : failure;
    }
    return new Synchronization(both, scopeOf(atomicity.scope()));
  }

  private static Synchronization.Ordering orderingOf(Atomicity.Ordering ordering) {
    return switch (ordering) {
      case NOT_ATOMIC, UNORDERED, MONOTONIC -> Synchronization.Ordering.RELAXED;
      case ACQUIRE -> Synchronization.Ordering.ACQUIRE;
      case RELEASE -> Synchronization.Ordering.RELEASE;
      case ACQ_REL -> Synchronization.Ordering.ACQ_REL;
      case SEQ_CST -> Synchronization.Ordering.SEQ_CST;
    };
  }

  private static Synchronization.Scope scopeOf(String name) {
    return switch (name) {
      case "singlethread" -> Synchronization.Scope.THREAD;
      case "subgroup", "wavefront", "block", "workgroup" -> Synchronization.Scope.GROUP;
      case "cluster" -> Synchronization.Scope.CLUSTER;
      case "device", "agent" -> Synchronization.Scope.DEVICE;
      default -> Synchronization.Scope.SYSTEM;
    };
  }
}
