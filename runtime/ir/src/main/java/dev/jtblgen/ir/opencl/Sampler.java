package dev.jtblgen.ir.opencl;

import dev.jtblgen.ir.Parameter;
import org.jspecify.annotations.Nullable;

/** Where a read of an image gets its sampler. */
public sealed interface Sampler {
  /** An argument of the kernel. */
  record Passed(Parameter argument) implements Sampler {}

  /** A sampler whose state is in the program. */
  record Fixed(Addressing addressing, boolean isNormalized, boolean isLinear) implements Sampler {
    private static final int NORMALIZED = 0x01;
    private static final int ADDRESSING = 0x0E;
    private static final int NEAREST = 0x10;
    private static final int LINEAR = 0x20;

    /** The sampler for a sum of {@code CLK_} constants; null if the sum is no sampler. */
    static @Nullable Fixed of(long bits) {
      Addressing addressing =
          switch ((int) bits & ADDRESSING) {
            case 0 -> Addressing.NONE;
            case 2 -> Addressing.CLAMP_TO_EDGE;
            case 4 -> Addressing.CLAMP;
            case 6 -> Addressing.REPEAT;
            case 8 -> Addressing.MIRRORED_REPEAT;
            default -> null;
          };
      long filter = bits & ~(ADDRESSING | NORMALIZED);
      return addressing != null && (filter == 0 || filter == NEAREST || filter == LINEAR)
          ? new Fixed(addressing, (bits & NORMALIZED) != 0, filter == LINEAR)
          : null;
    }
  }

  /** What a read outside the image gives. */
  enum Addressing {
    NONE,
    CLAMP_TO_EDGE,
    CLAMP,
    REPEAT,
    MIRRORED_REPEAT
  }
}
