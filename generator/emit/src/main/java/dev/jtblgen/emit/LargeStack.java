package dev.jtblgen.emit;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs work that recurses as deep as a description nests, whatever stack the caller has. */
final class LargeStack {
  /** Only what is used is ever committed. */
  private static final long BYTES = 256L << 20;

  private LargeStack() {}

  static <T> T call(Supplier<T> work, Supplier<T> onOverflow) {
    try {
      return start(work).get();
    } catch (StackOverflowError overflow) {
      return onOverflow.get();
    }
  }

  /** Starts the work. What is returned waits for its result, or throws what it threw. */
  static <T> Supplier<T> start(Supplier<T> work) {
    CompletableFuture<T> result =
        CompletableFuture.supplyAsync(
            work, task -> new Thread(null, task, "jtblgen-generate", BYTES).start());
    return () -> {
      try {
        return result.join();
      } catch (CompletionException failure) {
        if (failure.getCause() instanceof Error error) {
          throw error;
        }
        throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
      }
    };
  }
}
