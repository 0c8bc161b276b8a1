package dev.jtblgen.codegen.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compiles functions on several threads, with the results, warnings and error of a single one. */
final class FunctionWorkers<T> {
  /**
   * A function starts early if it is larger than a thread's share of the work divided by this
   * number.
   */
  private static final int LARGE_SHARE = 16;

  /** Holds a function's results until those of the earlier functions have been delivered. */
  private final class Job implements Trace {
    private final IrFunction source;
    private final int place;
    private final int blocks;
    private final List<String> warnings = new ArrayList<>();
    private @Nullable T result;
    private @Nullable RuntimeException failure;
    private volatile boolean isDone;

    Job(IrFunction source, int place) {
      this.source = source;
      this.place = place;
      this.blocks = source.blocks().size();
    }

    @Override
    public void warning(String diagnostic) {
      warnings.add(diagnostic);
    }

    void run() {
      try {
        result = compiler.apply(source, this);
      } catch (RuntimeException thrown) {
        failure = thrown;
        firstFailure.accumulateAndGet(place, Math::min);
      }
      isDone = true;
    }

    void deliver() {
      warnings.forEach(trace::warning);
      if (failure != null) {
        throw failure;
      }
      receiver.accept(requireNonNull(result));
      result = null;
    }
  }

  private final Trace trace;
  private final BiFunction<IrFunction, Trace, T> compiler;
  private final Consumer<T> receiver;
  private final Thread caller = Thread.currentThread();
  private final AtomicInteger firstFailure = new AtomicInteger(Integer.MAX_VALUE);

  /** In the order of the module. Only the caller's thread touches it. */
  private final Deque<Job> undelivered = new ArrayDeque<>();

  private FunctionWorkers(
      Trace trace, BiFunction<IrFunction, Trace, T> compiler, Consumer<T> receiver) {
    this.trace = trace;
    this.compiler = compiler;
    this.receiver = receiver;
  }

  /** Gives each result to {@code receiver} on the caller's thread, in the order of the sources. */
  static <T> void compileAll(
      List<IrFunction> sources,
      int threads,
      Trace trace,
      BiFunction<IrFunction, Trace, T> compiler,
      Consumer<T> receiver) {
    if (new Workers(threads).threadsFor(sources.size()) > 1) {
      new FunctionWorkers<>(trace, compiler, receiver).share(sources, threads);
      return;
    }
    for (IrFunction source : sources) {
      receiver.accept(compiler.apply(source, trace));
    }
  }

  private void share(List<IrFunction> sources, int threads) {
    for (IrFunction source : sources) {
      undelivered.add(new Job(source, undelivered.size()));
    }
    new Workers(threads).forEach(largeFirst(threads), this::work);
    deliverReady();
  }

  /**
   * A large function that started last would keep one thread busy alone. The others stay in order,
   * so that few results wait for their turn.
   */
  private List<Job> largeFirst(int threads) {
    long blocks = 0;
    for (Job job : undelivered) {
      blocks += job.blocks;
    }
    List<Job> order = new ArrayList<>();
    List<Job> small = new ArrayList<>();
    for (Job job : undelivered) {
      (job.blocks > blocks / threads / LARGE_SHARE ? order : small).add(job);
    }
    order.addAll(small);
    return order;
  }

  private void work(Job job) {
    if (job.place < firstFailure.get()) {
      job.run();
    }
    if (Thread.currentThread().equals(caller)) {
      deliverReady();
    }
  }

  private void deliverReady() {
    while (!undelivered.isEmpty() && undelivered.element().isDone) {
      undelivered.remove().deliver();
    }
  }
}
