package dev.jtblgen.mc.internal.relocate;

import java.util.function.LongUnaryOperator;

/**
 * Identifies a formula by a hash of some of its values, since a formula has no text at run time.
 */
final class Fingerprint {
  private static final int SAMPLES = 64;

  /** Its multiples are spread evenly over all 64 bits. */
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Fingerprint() {}

  static String of(LongUnaryOperator formula) {
    long hash = 0;
    for (int index = 1; index <= SAMPLES; index++) {
      hash = hash * 31 + formula.applyAsLong(index * GOLDEN_RATIO);
    }
    return Integer.toHexString(Long.hashCode(hash));
  }
}
