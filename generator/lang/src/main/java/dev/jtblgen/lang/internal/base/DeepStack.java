package dev.jtblgen.lang.internal.base;

import static java.util.Objects.requireNonNull;

import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs recursive work on a thread whose stack suits the limits, whatever the caller's stack is. */
public final class DeepStack {
  /** Address space only: a page is used when the recursion first reaches it. */
  private static final long STACK_BYTES = 256L << 20;

  private DeepStack() {}

  /** Waits for the work, also if interrupted, and throws what it throws. */
  public static <T> T call(Supplier<T> work) {
    return start(work).get();
  }

  /** The same, but gives what {@code onOverflow} does if even that stack is too small. */
  public static <T> T call(Supplier<T> work, Supplier<T> onOverflow) {
    try {
      return call(work);
    } catch (StackOverflowError overflow) {
      return onOverflow.get();
    }
  }

  /** Starts the work. What is returned waits for it as {@link #call(Supplier)} does. */
  public static <T> Supplier<T> start(Supplier<T> work) {
    Worker<T> worker = new Worker<>(work);
    worker.thread.start();
    return worker;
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

  private static final class Worker<T> implements Runnable, Supplier<T> {
    private final Supplier<T> work;
    private final Thread thread;
    private final @Nullable BooleanSupplier isCancelled = Cancellation.current();
    private @Nullable T result;
    private @Nullable Throwable failure;

    Worker(Supplier<T> work) {
      this.work = work;
      this.thread = thread(this);
    }

    @Override
    public T get() {
      join(thread);
      if (failure instanceof RuntimeException unchecked) {
        throw unchecked;
      } else if (failure instanceof Error error) {
        throw error;
      }
      return requireNonNull(result);
    }

    @Override
    public void run() {
      try {
        result = Cancellation.during(isCancelled, work);
      } catch (RuntimeException | Error thrown) {
        failure = thrown;
      }
    }
  }
}
