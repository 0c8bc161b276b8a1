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
    worker.start();
    boolean interrupted = false;
    while (worker.isAlive()) {
      try {
        worker.join();
      } catch (InterruptedException interruption) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (worker.failure instanceof RuntimeException unchecked) {
      throw unchecked;
    } else if (worker.failure instanceof Error error) {
      throw error;
    }
    return requireNonNull(worker.result);
  }

  private static final class Worker<T> extends Thread {
    private final Supplier<T> work;
    private @Nullable T result;
    private @Nullable Throwable failure;

    Worker(Supplier<T> work) {
      super(null, null, "jtblgen", STACK_BYTES);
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
