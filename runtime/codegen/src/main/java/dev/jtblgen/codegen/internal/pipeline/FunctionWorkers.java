package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.IrFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;

/** Compiles functions on several threads, with the results, warnings and error of a single one. */
final class FunctionWorkers {
  /** A thread costs more than it saves on fewer. */
  private static final int FUNCTIONS_FOR_A_THREAD = 8;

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

  private record Job(CompletableFuture<MachineFunction> result, Warnings warnings) {
    MachineFunction finish(Trace trace) {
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

  static List<MachineFunction> compileAll(
      List<IrFunction> sources,
      int mostThreads,
      Trace trace,
      BiFunction<IrFunction, Trace, MachineFunction> compiler) {
    List<MachineFunction> functions = new ArrayList<>();
    int threads = Math.min(mostThreads, sources.size() / FUNCTIONS_FOR_A_THREAD);
    if (threads < 2) {
      for (IrFunction source : sources) {
        functions.add(compiler.apply(source, trace));
      }
      return functions;
    }
    ExecutorService workers =
        Executors.newFixedThreadPool(
            threads, work -> new Thread(null, work, "jtblgen-compiler", STACK_BYTES));
    try {
      List<Job> jobs = new ArrayList<>();
      for (IrFunction source : sources) {
        Warnings warnings = new Warnings();
        jobs.add(
            new Job(
                CompletableFuture.supplyAsync(() -> compiler.apply(source, warnings), workers),
                warnings));
      }
      jobs.forEach(job -> functions.add(job.finish(trace)));
      return functions;
    } finally {
      workers.shutdownNow();
    }
  }
}
