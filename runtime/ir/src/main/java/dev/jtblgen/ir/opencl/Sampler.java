package dev.jtblgen.ir.opencl;

import dev.jtblgen.ir.Argument;
import org.jspecify.annotations.Nullable;

/** Where a read of an image gets its sampler. */
public sealed interface Sampler {
  /** An argument of the kernel. */
  record Passed(Argument argument) implements Sampler {}

  /** A sampler whose state is in the program. */
  record Fixed(Addressing addressing, boolean isNormalized, boolean isLinear) implements Sampler {
    private static final int NORMALIZED = 0x01;
    private static final int ADDRESSING = 0x0E;
    private static final int NEAREST = 0x10;
    private static final int LINEAR = 0x20;

    /** The sampler for a sum of {@code CLK_} constants; null if the sum is no sampler. */
    static @Nullable Fixed of(long bits) {
      int addressing = (int) (bits & ADDRESSING) >> 1;
      long filter = bits & ~(ADDRESSING | NORMALIZED);
      return addressing < Addressing.values().length
              && (filter == 0 || filter == NEAREST || filter == LINEAR)
          ? new Fixed(Addressing.values()[addressing], (bits & NORMALIZED) != 0, filter == LINEAR)
          : null;
    }
  }

  /** What a read outside the image gives, in the order of OpenCL's constants. */
  enum Addressing {
    NONE,
    CLAMP_TO_EDGE,
    CLAMP,
    REPEAT,
    MIRRORED_REPEAT
  }
}
