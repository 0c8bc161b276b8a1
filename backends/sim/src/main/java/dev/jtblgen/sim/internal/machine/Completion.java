package dev.jtblgen.sim.internal.machine;

import java.util.ArrayList;
import java.util.List;

/**
 * The end of an asynchronous operation. Its accesses are ordered before no thread, not even the one
 * that started it, until that thread has learnt of the end.
 */
public final class Completion {
  /** A time of a thread or of an mbarrier. */
  public record Moment(int agent, int time) {}

  private final List<Moment> moments = new ArrayList<>(1);

  /** Whoever knows of this moment knows that the operation has ended. */
  public void precede(Moment moment) {
    moments.add(moment);
  }

  boolean isKnownTo(ThreadClock clock) {
    for (Moment moment : moments) {
      if (clock.knows(moment.agent(), moment.time())) {
        return true;
      }
    }
    return false;
  }
}
