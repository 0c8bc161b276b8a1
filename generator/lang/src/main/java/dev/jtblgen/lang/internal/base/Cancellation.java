package dev.jtblgen.lang.internal.base;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets an editor abandon a load or a check. Like an interrupt it belongs to the thread, so that no
 * stage has to hand it on; unlike one, it closes no channel. {@link DeepStack} takes it along.
 */
public final class Cancellation {
  private static final ThreadLocal<@Nullable BooleanSupplier> CURRENT = new ThreadLocal<>();

  private Cancellation() {}

  /** Runs work that ends in a {@link CancellationException} soon after the test turns true. */
  public static <T> T during(@Nullable BooleanSupplier isCancelled, Supplier<T> work) {
    BooleanSupplier outer = CURRENT.get();
    CURRENT.set(isCancelled);
    try {
      return work.get();
    } finally {
      CURRENT.set(outer);
    }
  }

  /** Long loops call this. */
  public static void check() {
    BooleanSupplier isCancelled = CURRENT.get();
    if (isCancelled != null && isCancelled.getAsBoolean()) {
      throw new CancellationException();
    }
  }

  static @Nullable BooleanSupplier current() {
    return CURRENT.get();
  }
}
