package dev.jtblgen.sim.internal.machine;

import java.util.Collections;
import java.util.List;

/**
 * What a sampler does.
 *
 * @param addressing one mode for each of the three axes
 */
public record SamplerState(List<Addressing> addressing, boolean isLinear, boolean isNormalized) {
  public static final SamplerState DEFAULT = of(Addressing.CLAMP_TO_EDGE, false, false);

  /** What a coordinate outside the image gives. */
  public enum Addressing {
    NONE,
    CLAMP_TO_EDGE,
    CLAMP_TO_BORDER,
    REPEAT,
    MIRRORED_REPEAT
  }

  public static SamplerState of(Addressing addressing, boolean isLinear, boolean isNormalized) {
    return new SamplerState(Collections.nCopies(3, addressing), isLinear, isNormalized);
  }

  public SamplerState withNormalized(boolean normalized) {
    return new SamplerState(addressing, isLinear, normalized);
  }
}
