package dev.jtblgen.codegen.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.IrFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Compiles functions on several threads, with the results, warnings and error of a single one. */
final class FunctionWorkers {
  /** A thread costs more than it saves on fewer. */
  private static final int FUNCTIONS_FOR_A_THREAD = 8;

  /** A function starts early if it has more than one part in so many of a thread's work. */
  private static final int LARGE_SHARE = 16;

  /** Legalizing recurses through expansions, so this is as much as the commands have. */
  private static final long STACK_BYTES = 256L << 20;

  /** Keeps a function's warnings until those of the earlier ones have been given. */
  private static final class Warnings implements Trace {
    private final List<String> kept = new ArrayList<>();

    @Override
    public void warning(String diagnostic) {
      kept.add(diagnostic);
    }
  }

  private record Job<T>(CompletableFuture<T> result, Warnings warnings) {
    T finish(Trace trace) {
      try {
        return result.join();
      } catch (CompletionException wrapped) {
        if (wrapped.getCause() instanceof Error error) {
          throw error;
        }
        throw wrapped.getCause() instanceof RuntimeException failure ? failure : wrapped;
      } finally {
        warnings.kept.forEach(trace::warning);
      }
    }
  }

  private FunctionWorkers() {}

  /** Gives each result to {@code receiver} on the caller's thread, in the order of the sources. */
  static <T> void compileAll(
      List<IrFunction> sources,
      int mostThreads,
      Trace trace,
      BiFunction<IrFunction, Trace, T> compiler,
      Consumer<T> receiver) {
    int threads = Math.min(mostThreads, sources.size() / FUNCTIONS_FOR_A_THREAD);
    if (threads < 2) {
      for (IrFunction source : sources) {
        receiver.accept(compiler.apply(source, trace));
      }
      return;
    }
    ExecutorService workers =
        Executors.newFixedThreadPool(
            threads, work -> new Thread(null, work, "jtblgen-compiler", STACK_BYTES));
    try {
      Map<IrFunction, Job<T>> jobs = new HashMap<>();
      for (IrFunction source : largeFirst(sources, threads)) {
        Warnings warnings = new Warnings();
        jobs.put(
            source,
            new Job<>(
                CompletableFuture.supplyAsync(() -> compiler.apply(source, warnings), workers),
                warnings));
      }
      for (IrFunction source : sources) {
        receiver.accept(requireNonNull(jobs.remove(source)).finish(trace));
      }
    } finally {
      workers.shutdownNow();
    }
  }

  /**
   * A large function that started last would keep one thread busy alone. The others stay in order,
   * so that few results wait for their turn.
   */
  private static List<IrFunction> largeFirst(List<IrFunction> sources, int threads) {
    long blocks = 0;
    for (IrFunction source : sources) {
      blocks += source.blocks().size();
    }
    List<IrFunction> order = new ArrayList<>();
    List<IrFunction> small = new ArrayList<>();
    for (IrFunction source : sources) {
      (source.blocks().size() > blocks / threads / LARGE_SHARE ? order : small).add(source);
    }
    order.addAll(small);
    return order;
  }
}
