package dev.jtblgen.sim.internal.machine;

import java.util.Arrays;
import java.util.List;

/**
 * A thread's vector clock: all that happens before the thread's next instruction. Without race
 * detection the clock stays empty.
 */
public final class ThreadClock {
  private static final MemoryScope[] SCOPES = MemoryScope.values();
  private static final int OBSERVED = SCOPES.length;
  private static final int[] NEVER_MET = new int[VectorClock.WIDTH];

  private final RaceDetector detector;
  private final int agent;
  private final int blockStart;
  private final int blockEnd;
  private int time = 1;
  private VectorClock known = VectorClock.EMPTY;

  /**
   * For each scope, the clock that the thread's fences have released. The last element is the clock
   * that the next fence will acquire.
   */
  private final VectorClock[] fenced = new VectorClock[OBSERVED + 1];

  /** For each lane of the warp, its time when it last exchanged a value with this thread. */
  private int[] met = NEVER_MET;

  ThreadClock(RaceDetector detector, int agent, int blockStart, int blockEnd) {
    this.blockStart = blockStart;
    this.blockEnd = blockEnd;
    this.detector = detector;
    this.agent = agent;
    Arrays.fill(fenced, VectorClock.EMPTY);
  }

  RaceDetector detector() {
    return detector;
  }

  int agent() {
    return agent;
  }

  int time() {
    return time;
  }

  public Completion.Epoch now() {
    return new Completion.Epoch(agent, time);
  }

  /**
   * How far away another agent is: 1 for this thread, 2 for its warp, 4 for its block, and 8 for
   * another block.
   */
  int distance(int other) {
    if ((other ^ agent) < VectorClock.WIDTH) {
      return other == agent ? 1 : 2;
    }
    return other >= blockStart && other < blockEnd ? 4 : 8;
  }

  boolean knows(int other, int otherTime) {
    return other == agent || known.get(other) >= otherTime;
  }

  /** Whether a lane of this warp has since taken part in an exchange with this thread. */
  boolean hasMet(int other, int otherTime) {
    return (other ^ agent) < VectorClock.WIDTH && met[other % VectorClock.WIDTH] >= otherTime;
  }

  /**
   * The clock of everything that happens before this point, for another thread to {@link #acquire}.
   */
  public VectorClock release() {
    return known.join(detector.clockOf(new Completion.Epoch(agent, time++)));
  }

  /** What a store or an arrival in this order releases to a scope. */
  public VectorClock release(MemoryOrder order, MemoryScope scope) {
    MemoryScope reach = order.scope();
    return order.releases() && reach != null && reach.compareTo(scope) >= 0
        ? release()
        : fenced[scope.level];
  }

  public void acquire(VectorClock released) {
    known = known.join(released);
  }

  /** Takes in what a load or a wait in this order has observed. */
  public void acquire(MemoryOrder order, VectorClock released) {
    if (order.acquires()) {
      acquire(released);
    } else {
      fenced[OBSERVED] = fenced[OBSERVED].join(released);
    }
  }

  public void fence(MemoryScope scope, boolean acquires, boolean releases) {
    if (acquires) {
      acquire(fenced[OBSERVED]);
    }
    if (releases) {
      Arrays.fill(fenced, 0, scope.level + 1, release());
    }
  }

  /**
   * Joins the clocks of the threads that arrive at a barrier, and gives the result to the threads
   * that leave it.
   */
  public static final class BarrierClock {
    private VectorClock known = VectorClock.EMPTY;
    private final VectorClock[] fenced = new VectorClock[OBSERVED + 1];

    public BarrierClock() {
      Arrays.fill(fenced, VectorClock.EMPTY);
    }

    /** The threads must be in the order of their ids. */
    public void arrive(List<? extends GpuThread> threads) {
      if (threads.isEmpty() || !threads.get(0).clock().detector.isOn()) {
        return;
      }
      VectorClock latest = VectorClock.EMPTY;
      int[] times = new int[VectorClock.WIDTH];
      for (int i = 0; i < threads.size(); i++) {
        ThreadClock clock = threads.get(i).clock();
        if (clock.known != latest) {
          latest = clock.known;
          known = known.join(latest);
        }
        // One thread may fence before the barrier and another may set a flag after it. That flag
        // releases what the fence did.
        for (int scope = 0; scope < fenced.length; scope++) {
          fenced[scope] = fenced[scope].join(clock.fenced[scope]);
        }
        times[clock.agent % VectorClock.WIDTH] = clock.time++;
        if (i + 1 == threads.size()
            || threads.get(i + 1).clock().agent / VectorClock.WIDTH
                != clock.agent / VectorClock.WIDTH) {
          known = known.join(VectorClock.of(clock.agent, times, clock.detector.agents()));
          times = new int[VectorClock.WIDTH];
        }
      }
    }

    /** Gives the joined clock to a thread, which must have done nothing since it arrived. */
    public void leave(GpuThread thread) {
      thread.clock().known = known;
      System.arraycopy(fenced, 0, thread.clock().fenced, 0, fenced.length);
    }
  }

  /** A barrier among these threads. */
  public static void synchronize(List<? extends GpuThread> threads) {
    BarrierClock barrierClock = new BarrierClock();
    barrierClock.arrive(threads);
    threads.forEach(barrierClock::leave);
  }

  /**
   * Records a shuffle or a vote among these lanes. Such an exchange orders no stores. But each
   * earlier load has delivered its value, so a later store does not race with that load. The
   * exchange also passes on what each lane has acquired, which cooperative groups rely on.
   */
  public static void exchange(List<? extends GpuThread> lanes) {
    int[] before = NEVER_MET;
    int[] after = NEVER_MET;
    VectorClock latest = VectorClock.EMPTY;
    VectorClock known = VectorClock.EMPTY;
    for (GpuThread lane : lanes) {
      ThreadClock clock = lane.clock();
      if (clock.known != latest) {
        latest = clock.known;
        known = known.join(latest);
      }
      if (after == NEVER_MET || clock.met != before) {
        before = clock.met;
        after = before.clone();
        for (GpuThread other : lanes) {
          after[other.clock().agent % VectorClock.WIDTH] = other.clock().time;
        }
      }
      clock.met = after;
    }
    for (GpuThread lane : lanes) {
      lane.clock().known = known;
      lane.clock().time++;
    }
  }
}
