package dev.jtblgen.sim.internal.machine;

import java.util.Comparator;
import java.util.List;

/**
 * Runs the threads of one block in turn. Each runs far ahead of the next, so a missing barrier
 * shows as a wrong value.
 */
public final class Scheduler {
  private static final int TURN = 100_000;

  private Scheduler() {}

  /**
   * Runs a block to its end and returns the number of steps.
   *
   * @param synchronizer called after each round to resume the threads whose wait is over
   */
  public static long run(List<? extends GpuThread> threads, long limit, Runnable synchronizer) {
    long steps = 0;
    boolean running = true;
    while (running) {
      for (GpuThread thread : threads) {
        if (thread.isRunning()) {
          steps += thread.run(TURN);
          if (steps > limit) {
            throw thread.error(
                "runaway loop: the block has not finished after " + limit + " steps");
          }
        }
      }
      synchronizer.run();
      running = false;
      for (GpuThread thread : threads) {
        running |= thread.isRunning();
      }
    }
    for (GpuThread thread : threads) {
      if (!thread.hasExited()) {
        throw deadlock(thread, threads);
      }
    }
    return steps;
  }

  private static Fault deadlock(GpuThread stuck, List<? extends GpuThread> threads) {
    String cause =
        threads.stream()
            .filter(other -> other.current() != stuck.current())
            .min(Comparator.comparing(GpuThread::hasExited))
            .map(GpuThread::describeState)
            .orElse("every thread is here, and that does not complete it");
    return stuck.error("barrier deadlock: this wait never ends; " + cause);
  }
}
