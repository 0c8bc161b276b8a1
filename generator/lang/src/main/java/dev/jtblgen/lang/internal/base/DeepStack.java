package dev.jtblgen.lang.internal.base;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs recursive work on a thread whose stack suits the limits, whatever the caller's stack is. */
public final class DeepStack {
  /** Address space only: a page is used when the recursion first reaches it. */
  private static final long STACK_BYTES = 256L << 20;

  private DeepStack() {}

  /** Waits for the work, also if interrupted, and throws what it throws. */
  public static <T> T call(Supplier<T> work) {
    Worker<T> worker = new Worker<>(work);
    Thread thread = thread(worker);
    thread.start();
    join(thread);
    if (worker.failure instanceof RuntimeException unchecked) {
      throw unchecked;
    } else if (worker.failure instanceof Error error) {
      throw error;
    }
    return requireNonNull(worker.result);
  }

  /** A thread that has such a stack, and is not started. */
  public static Thread thread(Runnable work) {
    return new Thread(null, work, "jtblgen", STACK_BYTES);
  }

  /** Waits for a thread, also if interrupted. */
  public static void join(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException interruption) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static final class Worker<T> implements Runnable {
    private final Supplier<T> work;
    private @Nullable T result;
    private @Nullable Throwable failure;

    Worker(Supplier<T> work) {

      this.work = work;
    }

    @Override
    public void run() {
      try {
        result = work.get();
      } catch (RuntimeException | Error thrown) {
        failure = thrown;
      }
    }
  }
}
