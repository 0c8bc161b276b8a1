package dev.jtblgen.sim.internal.machine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread of a launch. */
public abstract class GpuThread {
  private enum State {
    RUNNING,
    PAUSED,
    WAITING,
    EXITED
  }

  private final Extent id;
  private final Extent blockId;
  private final List<Location> locations;
  private final ThreadClock clock;
  private State state = State.RUNNING;
  private int current;
  private int next;
  private long stepsRun;

  protected GpuThread(Extent id, Extent blockId, List<Location> locations, ThreadClock clock) {
    this.clock = clock;
    this.id = id;
    this.blockId = blockId;
    this.locations = locations;
  }

  /** Runs the step with this index. */
  protected abstract void execute(int index);

  public final Extent id() {
    return id;
  }

  public final Extent blockId() {
    return blockId;
  }

  public final ThreadClock clock() {
    return clock;
  }

  // The accesses below have passed the region's check, and are checked here for races.

  public final long read(Region region, long address, int length, MemoryOrder order) {
    record(region, address, length, AccessHistory.Kind.LOAD, 0, order, null);
    return region.read(address, length);
  }

  public final void write(Region region, long address, int length, long value, MemoryOrder order) {
    record(region, address, length, AccessHistory.Kind.STORE, value, order, null);
    region.write(address, length, value);
  }

  /** Writes the result of an atomic operation, with which plain loads may be allowed to race. */
  public final void update(
      Region region, long address, int length, long value, MemoryOrder order, boolean allowsLoads) {
    AccessHistory.Kind kind = allowsLoads ? AccessHistory.Kind.SWAP : AccessHistory.Kind.ATOMIC;
    record(region, address, length, kind, value, order, null);
    region.write(address, length, value);
  }

  /** Reads the source of an asynchronous copy, which nothing may change before its completion. */
  public final long readAsync(Region region, long address, int length, Completion completion) {
    record(region, address, length, AccessHistory.Kind.LOAD, 0, MemoryOrder.PLAIN, completion);
    return region.read(address, length);
  }

  /** Announces a store that happens at some time before its completion. It writes nothing. */
  public final void announceWrite(
      Region region,
      long address,
      int length,
      long value,
      MemoryOrder order,
      Completion completion) {
    AccessHistory.Kind kind =
        order.scope() == null ? AccessHistory.Kind.STORE : AccessHistory.Kind.ATOMIC;
    record(region, address, length, kind, value, order, completion);
  }

  private void record(
      Region region,
      long address,
      int length,
      AccessHistory.Kind kind,
      long value,
      MemoryOrder order,
      @Nullable Completion completion) {
    AccessHistory history = region.history(clock.detector());
    if (history != null) {
      history.access(this, address, length, kind, value, order, completion);
    }
  }

  /** The index of the step that is running, or that ran last. */
  public final int current() {
    return current;
  }

  public final void jump(int index) {
    next = index;
  }

  /** Gives the other threads a turn, as one that spins on a lock must. */
  public final void pause() {
    state = State.PAUSED;
  }

  public final void suspend() {
    state = State.WAITING;
  }

  public final void resume() {
    state = State.RUNNING;
  }

  public final void exit() {
    state = State.EXITED;
  }

  public final boolean isRunning() {
    return state == State.RUNNING;
  }

  public final boolean hasExited() {
    return state == State.EXITED;
  }

  public final Location location() {
    return locations.get(current);
  }

  /** An error at this thread's current instruction. */
  public final Fault error(String message) {
    return error(location(), message);
  }

  /** An error at a part of this thread's current instruction. */
  public final Fault error(Location place, String message) {
    return place.error(
        message + location().describeOrigin() + " [thread " + id + " of block " + blockId + "]");
  }

  /**
   * Runs part of this thread's instruction outside its turn, as a whole-warp instruction does. A
   * trap is reported as this thread's error.
   */
  public final void perform(Runnable part) {
    try {
      part.run();
    } catch (Trap trap) {
      throw error(trap.reason());
    }
  }

  /** Says where this thread is, for an error about another. */
  public final String describeState() {
    return "thread " + id + (hasExited() ? " exited" : " waits") + " at line " + location().line();
  }

  /** Runs at most {@code budget} steps and returns how many ran. */
  final int run(int budget) {
    int steps = 0;
    try {
      while (state == State.RUNNING && steps < budget) {
        current = next++;
        execute(current);
        steps++;
      }
    } catch (Trap trap) {
      throw error(trap.reason());
    }
    if (state == State.PAUSED) {
      state = State.RUNNING;
    }
    stepsRun += steps;
    return steps;
  }

  /** The steps of the turns that have ended. */
  public final long stepsRun() {
    return stepsRun;
  }
}
