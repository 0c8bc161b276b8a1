package dev.jtblgen.sim.internal.machine;

import java.util.ArrayList;
import java.util.List;

/**
 * The end of an asynchronous operation. The operation's accesses are not ordered before any thread,
 * even the one that started it, until that thread has synchronized with the end.
 */
public final class Completion {
  /** A point in the logical time of one agent, which is a thread or an mbarrier. */
  public record Epoch(int agent, int time) {}

  private final List<Epoch> epochs = new ArrayList<>(1);

  /** Records that the operation ends before this epoch. */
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
