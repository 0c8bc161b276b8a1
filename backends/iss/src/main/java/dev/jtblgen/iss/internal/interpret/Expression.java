package dev.jtblgen.iss.internal.interpret;

import dev.jtblgen.iss.internal.value.Kernel;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Computes a term of at most 64 bits. One class serves all kinds of terms, because a megamorphic
 * call costs more than most operations.
 */
final class Expression {
  private static final long[] NO_SLOTS = {};

  private final long[] slots;
  private final int index;
  private final @Nullable Kernel kernel;
  private final Expression[] operands;
  private final @Nullable LongSupplier other;

  private Expression(
      long[] slots,
      int index,
      @Nullable Kernel kernel,
      @Nullable LongSupplier other,
      Expression... operands) {
    this.slots = slots;
    this.index = index;
    this.kernel = kernel;
    this.other = other;
    this.operands = operands;
  }

  /** A cell, a local or a constant. */
  static Expression slot(long[] slots, int index) {
    return new Expression(slots, index, null, null);
  }

  static Expression apply(Kernel kernel, Expression[] operands) {
    return new Expression(NO_SLOTS, 0, kernel, null, operands);
  }

  static Expression of(LongSupplier supplier) {
    return new Expression(NO_SLOTS, 0, null, supplier);
  }

  long value() {
    return slots != NO_SLOTS ? slots[index] : compute();
  }

  private long compute() {
    if (kernel == null) {
      return other == null ? 0 : other.getAsLong();
    }
    return kernel.apply(
        operands[0].value(),
        operands.length > 1 ? operands[1].value() : 0,
        operands.length > 2 ? operands[2].value() : 0);
  }
}
