package dev.jtblgen.amdil.internal.image;

import dev.jtblgen.ir.opencl.Sampler;

/** The state of a sampler as AMD's runtime has it. */
final class SamplerBits {
  static final int NORMALIZED = 0x01;
  static final int FILTER_MASK = 0x30;
  static final int NEAREST = 0x10;

  private static final int LINEAR = 0x20;

  private SamplerBits() {}

  static int of(Sampler.Fixed sampler) {
    int addressing =
        switch (sampler.addressing()) {
          case NONE -> 0;
          case REPEAT -> 1;
          case CLAMP_TO_EDGE -> 2;
          case CLAMP -> 3;
          case MIRRORED_REPEAT -> 4;
        };
    return (sampler.isLinear() ? LINEAR : NEAREST)
        | addressing << 1
        | (sampler.isNormalized() ? NORMALIZED : 0);
  }
}
