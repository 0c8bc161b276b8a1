package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Extent;
import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Scheduler;
import dev.jtblgen.sim.internal.machine.ThreadClock;
import java.util.ArrayList;
import java.util.List;

/** One work-group: its threads, its local memory and its barrier. */
final class Group {
  private final IlRunner run;
  private final Extent id;
  private final Region lds;
  private final Region emulatedLocal;
  private final List<IlThread> threads = new ArrayList<>();

  Group(IlRunner run, long index, int ldsBytes) {
    this.run = run;
    id = run.dispatch().grid().position(index);
    lds = new Region("LDS", 0, new byte[ldsBytes]).share();
    Garbage.fill(lds.bytes(), index);
    int size = run.abi().size("local");
    long base = run.abi().global().localBase() + index * size;
    emulatedLocal =
        new Region("the group's emulated local memory", base, Garbage.bytes(size)).share();
  }

  IlRunner run() {
    return run;
  }

  Extent id() {
    return id;
  }

  Region lds() {
    return lds;
  }

  Region emulatedLocal() {
    return emulatedLocal;
  }

  /** Runs the group to its end and returns the number of steps. */
  long execute() {
    for (int i = 0; i < run.dispatch().block().count(); i++) {
      threads.add(new IlThread(this, i));
    }
    return Scheduler.run(threads, run.dispatch().stepLimit(), this::passBarrier);
  }

  private void passBarrier() {
    IlThread first = null;
    for (IlThread thread : threads) {
      if (thread.isRunning()) {
        return;
      }
      first = first == null && !thread.hasExited() ? thread : first;
    }
    if (first == null) {
      return;
    }
    for (IlThread thread : threads) {
      boolean samePlace = thread.current() == first.current();
      if (!samePlace || !thread.hasSameCallers(first)) {
        throw first.error(
            "barrier divergence: the whole group must reach this barrier, but "
                + thread.describeState()
                + (samePlace ? " through other calls" : ""));
      }
    }
    ThreadClock.synchronize(threads);
    threads.forEach(IlThread::resume);
  }
}
