package dev.jtblgen.sim.internal.ptx;

import java.util.List;
import java.util.function.Consumer;

/** What a suspended thread waits for. */
sealed interface Wait {
  /**
   * A barrier of the block.
   *
   * @param threads how many take part, or 0 for all
   * @param passes whether the thread goes on as soon as its warp has arrived
   * @param vote the thread's predicate, for a reduction
   */
  record AtBarrier(
      int barrier, int threads, boolean aligned, boolean passes, boolean vote, Tally tally)
      implements Wait {}

  /** Receives the number of true predicates, and of threads, when a barrier completes. */
  @FunctionalInterface
  interface Tally {
    void accept(int votes, int voters);
  }

  /**
   * An exchange within a warp.
   *
   * @param operation equal for the instructions that can meet
   * @param members the lanes to wait for, or 0 for those that reach this instruction together
   * @param ordersMemory whether it is also a barrier
   * @param value the thread's contribution
   */
  record InWarp(String operation, int members, boolean ordersMemory, long value, Exchange exchange)
      implements Wait {}

  /** Receives the lanes that took part and their contributions; the others' are garbage. */
  @FunctionalInterface
  interface Exchange {
    void accept(int lanes, long[] values);
  }

  /**
   * An instruction that all 32 lanes execute as one.
   *
   * @param ordersMemory whether it is a barrier before and after its own accesses
   * @param action gets the lanes, once all are there
   */
  record WholeWarp(boolean ordersMemory, Consumer<List<PtxThread>> action) implements Wait {}

  /** The barrier of the cluster, at which the thread has arrived. */
  record InCluster() implements Wait {}
}
