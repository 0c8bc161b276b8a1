package dev.jtblgen.sim.internal.machine;

import java.util.List;

/** One thread of a launch. */
public abstract class Worker {
  private enum State {
    RUNNING,
    PAUSED,
    WAITING,
    EXITED
  }

  private final Extent id;
  private final Extent blockId;
  private final List<Location> locations;
  private State state = State.RUNNING;
  private int current;
  private int next;

  protected Worker(Extent id, Extent blockId, List<Location> locations) {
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

  /** Says where this thread is, for an error about another. */
  public final String whereabouts() {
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
    return steps;
  }
}
