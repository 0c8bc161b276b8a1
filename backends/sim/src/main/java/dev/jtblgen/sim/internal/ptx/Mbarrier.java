package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Completion;
import dev.jtblgen.sim.internal.machine.RaceDetector;
import dev.jtblgen.sim.internal.machine.Trap;
import dev.jtblgen.sim.internal.machine.VectorClock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An initialized mbarrier. Its state is kept here, since the bits in memory are opaque. */
final class Mbarrier {
  private static final int MAX_COUNT = (1 << 20) - 1;

  /** How often a thread may find a phase incomplete before jsim looks for a deadlock. */
  private static final int POLLS_PER_DEADLOCK_CHECK = 1000;

  private final RaceDetector races;
  private final Deque<Runnable> asynchronous = new ArrayDeque<>();
  private final Map<PtxThread, Long> workSeen = new HashMap<>();
  private Completion.Epoch end;
  private VectorClock gathered = VectorClock.EMPTY;
  private VectorClock released = VectorClock.EMPTY;
  private int phase;
  private long expected;
  private long pending;
  private long transactions;

  Mbarrier(PtxThread creator, long count) {
    requireCount(count);
    races = creator.device().races();
    end = races.newPhase(races.newAgent(creator.block().number()));
    expected = count;
    pending = count;
  }

  private static void requireCount(long count) {
    if (count < 1 || count > MAX_COUNT) {
      throw new Trap("an mbarrier's count must be from 1 to " + MAX_COUNT + ", not " + count);
    }
  }

  /** What an arrival returns: the phase, and the arrivals that it lacks. */
  long state() {
    return (long) phase << 32 | pending;
  }

  static int phaseOf(long state) {
    return (int) (state >>> 32);
  }

  int phase() {
    return phase;
  }

  /** What the threads did before they arrived in the completed phases. */
  VectorClock released() {
    return released;
  }

  /** Returns the state before the arrival. */
  long arrive(long count, boolean drops, VectorClock history) {
    requireCount(count);
    if (count > pending) {
      finishPendingOperations();
    }
    if (count > pending) {
      throw new Trap(
          "%d threads arrive at an mbarrier that waits for %d".formatted(count, pending));
    }
    long state = state();
    expected -= drops ? count : 0;
    pending -= count;
    gathered = gathered.join(history);
    advance();
    return state;
  }

  /** Adds to the number of bytes that the phase waits for. A negative number completes bytes. */
  void expect(long bytes) {
    transactions += bytes;
    if (Math.abs(transactions) > MAX_COUNT) {
      throw new Trap("an mbarrier can expect at most " + MAX_COUNT + " bytes");
    }
    advance();
  }

  /** Completes this many bytes once a transfer is done. */
  void completeAfter(AsyncTransfer transfer, int bytes, VectorClock history) {
    asynchronous.add(
        () -> {
          transfer.finish(end);
          gathered = gathered.join(history);
          expect(-bytes);
        });
  }

  /**
   * Arrives once some transfers are done. Unless the expected count already includes that arrival,
   * the pending count grows by one.
   */
  void arriveAfter(List<AsyncTransfer> transfers, boolean isCounted, VectorClock history) {
    pending += isCounted ? 0 : 1;
    asynchronous.add(
        () -> {
          transfers.forEach(transfer -> transfer.finish(end));
          arrive(1, false, history);
        });
  }

  /** Lets the asynchronous operations of the current phase finish. */
  void finishPendingOperations() {
    for (int current = phase; phase == current && !asynchronous.isEmpty(); ) {
      asynchronous.remove().run();
    }
  }

  private void advance() {
    if (pending == 0 && transactions == 0) {
      released = gathered.join(races.clockOf(end));
      gathered = released;
      end = races.newPhase(end.agent());
      pending = expected;
      phase++;
    }
  }

  /**
   * Reports a deadlock if the cluster's threads have done nothing but poll mbarriers for a long
   * time.
   */
  void checkForDeadlock(PtxThread thread) {
    if (thread.countFailedWait() % POLLS_PER_DEADLOCK_CHECK != 0) {
      return;
    }
    long work =
        thread.block().cluster().threads().stream()
            .filter(other -> other.failedWaits() < POLLS_PER_DEADLOCK_CHECK / 2)
            .mapToLong(PtxThread::stepsRun)
            .sum();
    Long before = workSeen.put(thread, work);
    if (thread.failedWaits() > POLLS_PER_DEADLOCK_CHECK && before != null && before == work) {
      throw new Trap(
          "barrier deadlock: this wait never ends; the mbarrier still expects %d arrivals and %d bytes"
              .formatted(pending, transactions));
    }
  }
}
