package dev.jtblgen.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shares independent tasks among threads, with the outcome that a single thread would have. */
public final class Workers {
  /** Does all the work on the calling thread. */
  public static final Workers NONE = new Workers(1);

  /** With fewer tasks than this, a thread costs more time than it saves. */
  private static final int TASKS_FOR_A_THREAD = 8;

  /** The stack size of the command-line tools, since some passes recurse deeply. */
  private static final long STACK_BYTES = 256L << 20;

  private final int mostThreads;

  /** {@code mostThreads} includes the calling thread, which also runs tasks. */
  public Workers(int mostThreads) {
    this.mostThreads = mostThreads;
  }

  /** How many threads would share so many tasks. */
  public int threadsFor(int tasks) {
    return Math.max(1, Math.min(mostThreads, tasks / TASKS_FOR_A_THREAD));
  }

  /**
   * Runs a pass on each function that has a body. The pass may change that body alone. It must not
   * read another body or the uses of a global, and the module refuses to gain or lose a global.
   */
  public void forEachDefinition(IrModule module, Consumer<IrFunction> pass) {
    module.isFixed = true;
    try {
      forEach(module.definitions(), pass);
    } finally {
      module.isFixed = false;
    }
  }

  /**
   * Runs a task for each item, and returns when none is running. If tasks fail, this throws the
   * failure of the earliest item, and later items may have been skipped.
   */
  public <T> void forEach(List<T> items, Consumer<? super T> task) {
    Batch<T> batch = new Batch<>(items, task);
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < threadsFor(items.size()); i++) {
      Thread helper = new Thread(null, batch, "jtblgen-worker", STACK_BYTES);
      helper.start();
      helpers.add(helper);
    }
    batch.run();
    for (Thread helper : helpers) {
      await(helper);
    }
    batch.rethrow();
  }

  /**
   * Waits for a helper thread. An interrupt is deferred, since the helper may still change what the
   * caller would read.
   */
  private static void await(Thread helper) {
    boolean wasInterrupted = false;
    while (helper.isAlive()) {
      try {
        helper.join();
      } catch (InterruptedException interrupt) {
        wasInterrupted = true;
      }
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** The shared queue. Items are taken in order, so every item before a failed one has started. */
  private static final class Batch<T> implements Runnable {
    private final List<T> items;
    private final Consumer<? super T> task;
    private int next;
    private int end;
    private @Nullable Throwable failure;

    Batch(List<T> items, Consumer<? super T> task) {
      this.items = items;
      this.task = task;
      this.end = items.size();
    }

    @Override
    public void run() {
      for (int index = take(); index >= 0; index = take()) {
        try {
          task.accept(items.get(index));
        } catch (RuntimeException | Error thrown) {
          fail(index, thrown);
        }
      }
    }

    private synchronized int take() {
      return next < end ? next++ : -1;
    }

    private synchronized void fail(int index, Throwable thrown) {
      if (index < end) {
        end = index;
        failure = thrown;
      }
    }

    synchronized void rethrow() {
      if (failure instanceof RuntimeException exception) {
        throw exception;
      }
      if (failure instanceof Error error) {
        throw error;
      }
    }
  }
}
