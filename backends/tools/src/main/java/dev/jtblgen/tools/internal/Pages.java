package dev.jtblgen.tools.internal;

import dev.jtblgen.cli.internal.command.Console;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/**
 * Formats the pages of a listing on two threads and writes them in order, so the output is that of
 * one thread, and only a few pages are in memory.
 */
final class Pages implements AutoCloseable {
  /** How many items make a page. */
  static final int LENGTH = 1024;

  private static final int MOST_PENDING = 8;

  private final OutputStream out;
  private final Console console;
  private final Deque<Job<Page>> pending = new ArrayDeque<>();
  private final ExecutorService worker = Executors.newSingleThreadExecutor(Job::daemon);
  private boolean isValid = true;

  Pages(OutputStream out, Console console) {
    this.out = out;
    this.console = console;
  }

  /** Adds items, which must not change afterwards. {@code printer} must be thread-safe. */
  <T> void addAll(List<T> items, BiConsumer<T, Page> printer) {
    for (int start = 0; start < items.size(); start += LENGTH) {
      List<T> some = items.subList(start, Math.min(items.size(), start + LENGTH));
      add(() -> format(some, printer), some.size() == LENGTH);
    }
  }

  /** Adds a page that is filled, but for the formatting of its diagnostics. */
  void add(Page page, boolean isFull) {
    add(() -> page.finish(console.renderer()), isFull);
  }

  private void add(Callable<Page> work, boolean isFull) {
    Job<Page> job = new Job<>(work);
    pending.add(job);
    // A short listing starts no thread.
    if (isFull) {
      worker.execute(job);
    }
    if (pending.size() > MOST_PENDING) {
      writeFirst();
    }
  }

  private <T> Page format(List<T> items, BiConsumer<T, Page> printer) {
    Page page = new Page();
    for (T item : items) {
      printer.accept(item, page);
    }
    return page.finish(console.renderer());
  }

  /** Makes {@link #finish} return false, although no error is reported. */
  void fail() {
    isValid = false;
  }

  /** Writes the rest, and returns false if there was an error. */
  boolean finish() {
    while (!pending.isEmpty()) {
      writeFirst();
    }
    return isValid;
  }

  private void writeFirst() {
    // Rather than wait for the worker, this thread formats a later page.
    Iterator<Job<Page>> jobs = pending.iterator();
    while (jobs.hasNext() && !pending.getFirst().isDone()) {
      jobs.next().run();
    }
    Page page = pending.removeFirst().get();
    isValid &= !page.hasErrors();
    try {
      page.writeTo(out, console.err());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void close() {
    worker.shutdownNow();
  }
}
