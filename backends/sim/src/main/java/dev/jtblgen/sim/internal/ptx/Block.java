package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.AddressSpace;
import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.ThreadClock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The threads and shared memory of one block, and its barriers, which count whole warps. */
final class Block {
  static final int WARP_SIZE = 32;
  static final int BARRIERS = 16;

  private record Waiter(PtxThread thread, Wait.AtBarrier request) {}

  private static final class Barrier {
    final List<Waiter> waiters = new ArrayList<>();
    ThreadClock.BarrierClock clock = new ThreadClock.BarrierClock();
    int warps;
    int expectedThreads;
  }

  private final List<List<PtxThread>> warps = new ArrayList<>();
  private final Barrier[] barriers = new Barrier[BARRIERS];

  private final List<PtxThread> threads = new ArrayList<>();
  private final Cluster cluster;
  private final int number;
  private final AddressSpace shared;

  Block(Device device, Cluster cluster, int number) {
    this.cluster = cluster;
    this.number = number;
    this.shared = device.program().memories().of(Space.SHARED).freshCopy(number);
    for (int i = 0; i < device.dispatch().block().count(); i++) {
      threads.add(new PtxThread(device, this, i));
    }
    for (int first = 0; first < threads.size(); first += WARP_SIZE) {
      warps.add(threads.subList(first, Math.min(threads.size(), first + WARP_SIZE)));
    }
    Arrays.setAll(barriers, index -> new Barrier());
  }

  Cluster cluster() {
    return cluster;
  }

  /** The block's place in the order in which blocks run. */
  int number() {
    return number;
  }

  AddressSpace shared() {
    return shared;
  }

  List<PtxThread> threads() {
    return threads;
  }

  boolean hasExited() {
    return firstLive(threads) == null;
  }

  /** Resumes every thread whose wait is over. */
  void synchronize() {
    int liveWarps = 0;
    for (List<PtxThread> warp : warps) {
      exchange(warp);
      executeAsOne(warp);
      liveWarps += firstLive(warp) == null ? 0 : 1;
    }
    for (List<PtxThread> warp : warps) {
      arrive(warp, liveWarps);
    }
    for (Barrier barrier : barriers) {
      complete(barrier, liveWarps);
    }
  }

  private static @Nullable PtxThread firstLive(List<PtxThread> warp) {
    for (PtxThread thread : warp) {
      if (!thread.hasExited()) {
        return thread;
      }
    }
    return null;
  }

  private static void exchange(List<PtxThread> warp) {
    PtxThread earliest = null;
    for (PtxThread thread : warp) {
      if (thread.waitingFor() instanceof Wait.InWarp request) {
        if (request.members() != 0) {
          meetMembers(warp, request);
        } else if (earliest == null || thread.current() < earliest.current()) {
          earliest = thread;
        }
      }
    }
    // Without a mask the warp converges as far as it can, and the earliest instruction goes first.
    if (earliest != null && warp.stream().noneMatch(PtxThread::isRunning)) {
      int lanes = 0;
      for (PtxThread thread : warp) {
        lanes |=
            thread.current() == earliest.current() && !thread.hasExited() ? 1 << thread.lane() : 0;
      }
      finish(warp, lanes);
    }
  }

  private static void executeAsOne(List<PtxThread> warp) {
    PtxThread leader = firstLive(warp);
    if (leader == null || !(leader.waitingFor() instanceof Wait.WholeWarp request)) {
      return;
    }
    for (PtxThread thread : warp) {
      if (thread.hasExited()) {
        throw leader.error(
            "the whole warp must execute this instruction, but " + thread.describeState());
      }
      if (thread.waitingFor() != request) {
        return;
      }
    }
    if (warp.size() < WARP_SIZE) {
      throw leader.error("this instruction needs a warp of 32 threads, not " + warp.size());
    }
    order(warp, request.ordersMemory());
    request.action().accept(warp);
    order(warp, request.ordersMemory());
    for (PtxThread thread : warp) {
      thread.clearRequest();
      thread.resume();
    }
  }

  private static void order(List<PtxThread> lanes, boolean isBarrier) {
    if (isBarrier) {
      ThreadClock.synchronize(lanes);
    } else {
      ThreadClock.exchange(lanes);
    }
  }

  private static void meetMembers(List<PtxThread> warp, Wait.InWarp request) {
    int lanes = 0;
    for (PtxThread member : warp) {
      if (((request.members() >> member.lane()) & 1) == 0 || member.hasExited()) {
        continue;
      }
      if (!(member.waitingFor() instanceof Wait.InWarp other)
          || other.members() != request.members()
          || !other.operation().equals(request.operation())) {
        return;
      }
      lanes |= 1 << member.lane();
    }
    finish(warp, lanes);
  }

  private static void finish(List<PtxThread> warp, int lanes) {
    long[] values = new long[WARP_SIZE];
    Arrays.setAll(values, Garbage::of);
    List<Wait.InWarp> requests = new ArrayList<>();
    List<PtxThread> members = new ArrayList<>();
    for (PtxThread thread : warp) {
      if (((lanes >> thread.lane()) & 1) != 0
          && thread.waitingFor() instanceof Wait.InWarp request) {
        values[thread.lane()] = request.value();
        requests.add(request);
        members.add(thread);
        thread.clearRequest();
        thread.resume();
      } else if (thread.hasExited()) {
        members.add(thread);
      }
    }
    order(members, !requests.isEmpty() && requests.get(0).ordersMemory());
    requests.forEach(request -> request.exchange().accept(lanes, values));
  }

  /** Counts a warp at its barrier, once all of its threads are there. */
  private void arrive(List<PtxThread> warp, int liveWarps) {
    PtxThread leader = firstLive(warp);
    if (leader == null || !(leader.waitingFor() instanceof Wait.AtBarrier first)) {
      return;
    }
    List<Waiter> arrivals = new ArrayList<>();
    for (PtxThread thread : warp) {
      if (thread.waitingFor() instanceof Wait.AtBarrier request
          && request.barrier() == first.barrier()) {
        arrivals.add(new Waiter(thread, request));
      } else if (!thread.hasExited()) {
        return;
      }
    }
    for (PtxThread thread : warp) {
      if (first.aligned() && thread.current() != leader.current()) {
        throw leader.error(
            "barrier divergence: the whole warp must execute this instruction, but "
                + thread.describeState());
      }
    }
    Barrier barrier = barriers[first.barrier()];
    if (barrier.warps++ > 0 && barrier.expectedThreads != first.threads()) {
      throw leader.error("warps disagree on the thread count of barrier " + first.barrier());
    }
    barrier.expectedThreads = first.threads();
    barrier.clock.arrive(warp);
    for (Waiter arrival : arrivals) {
      arrival.thread().clearRequest();
      if (arrival.request().passes()) {
        arrival.thread().resume();
      } else {
        barrier.waiters.add(arrival);
      }
    }
    complete(barrier, liveWarps);
  }

  private void complete(Barrier barrier, int liveWarps) {
    int expected = barrier.expectedThreads == 0 ? liveWarps : barrier.expectedThreads / WARP_SIZE;
    if (barrier.warps == 0 || barrier.warps != expected) {
      return;
    }
    for (List<PtxThread> warp : warps) {
      if (barrier.expectedThreads == 0 && firstLive(warp) == null) {
        barrier.clock.arrive(warp);
      }
    }
    int votes = (int) barrier.waiters.stream().filter(waiter -> waiter.request().vote()).count();
    for (Waiter waiter : barrier.waiters) {
      waiter.request().tally().accept(votes, barrier.waiters.size());
      barrier.clock.leave(waiter.thread());
      waiter.thread().resume();
    }
    barrier.clock = new ThreadClock.BarrierClock();
    barrier.waiters.clear();
    barrier.warps = 0;
  }
}
