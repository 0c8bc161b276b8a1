package dev.jtblgen.tools.internal;

import dev.jtblgen.cli.internal.command.CommandException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * A task that a worker thread may run. If no worker has started it, the thread that asks for the
 * result runs it.
 */
final class Job<T> implements Runnable {
  private final FutureTask<T> task;

  Job(Callable<T> work) {
    this.task = new FutureTask<>(work);
  }

  /** A thread that does not keep the JVM alive. */
  static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "jtblgen worker");
    thread.setDaemon(true);
    return thread;
  }

  /** Does the work, unless a thread has begun it. */
  @Override
  public void run() {
    task.run();
  }

  boolean isDone() {
    return task.isDone();
  }

  /** The result. What the work threw is thrown here. */
  T get() {
    run();
    try {
      return task.get();
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof Error error) {
        throw error;
      }
      throw failure.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(failure.getCause());
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new CommandException("interrupted");
    }
  }
}
