package dev.jtblgen.sim.internal.machine;

import java.util.ArrayList;
import java.util.List;

/**
 * The end of an asynchronous operation. Its accesses are ordered before no thread, not even the one
 * that started it, until that thread has learnt of the end.
 */
public final class Completion {
  /** A time of a thread or of an mbarrier. */
  public record Epoch(int agent, int time) {}

  private final List<Epoch> epochs = new ArrayList<>(1);

  /** Whoever knows of this epoch knows that the operation has ended. */
  public void precede(Epoch epoch) {
    epochs.add(epoch);
  }

  boolean isKnownTo(ThreadClock clock) {
    for (Epoch epoch : epochs) {
      if (clock.knows(epoch.agent(), epoch.time())) {
        return true;
      }
    }
    return false;
  }
}
