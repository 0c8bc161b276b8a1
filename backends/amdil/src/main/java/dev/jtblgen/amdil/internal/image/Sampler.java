package dev.jtblgen.amdil.internal.image;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sampler argument, or the bits of a fixed sampler as AMD's runtime has them. */
record Sampler(Value source, int id) {
  static final int NORMALIZED = 0x01;
  static final int FILTER_MASK = 0x30;
  static final int NEAREST = 0x10;

  private static final int LINEAR = 0x20;
  private static final int ADDRESSING_MASK = 0x0E;

  /** By OpenCL's order: none, clamp to edge, clamp, repeat, mirrored repeat. */
  private static final List<Integer> ADDRESSING = List.of(0, 2, 3, 1, 4);

  /** AMD's bits for a sum of {@code CLK_} constants; null if that is no sampler. */
  static Constant.@Nullable Int translate(long initializer) {
    int addressing = (int) (initializer & ADDRESSING_MASK) >> 1;
    long filter = initializer & ~(ADDRESSING_MASK | NORMALIZED);
    if (addressing >= ADDRESSING.size() || (filter != 0 && filter != NEAREST && filter != LINEAR)) {
      return null;
    }
    return Constant.Int.of(
        Type.I32,
        Math.max(filter, NEAREST)
            | (long) ADDRESSING.get(addressing) << 1
            | (initializer & NORMALIZED));
  }
}
