package dev.jtblgen.sim;

import dev.jtblgen.sim.internal.machine.SamplerState;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** How coordinates select and blend the texels of an image. Immutable. */
public final class Sampler {
  /** What a coordinate outside the image gives. A launch file has these names in lower case. */
  public enum Addressing {
    /** An error. */
    NONE,
    /** The nearest texel. */
    CLAMP_TO_EDGE,
    /** Zeros, as OpenCL's {@code CLK_ADDRESS_CLAMP} does. */
    CLAMP_TO_BORDER,
    /** A texel of the image, repeated in all directions. */
    REPEAT,
    /** A texel of the image, repeated with every second copy mirrored. */
    MIRRORED_REPEAT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Takes the nearest texel, counts coordinates in texels, and clamps them to the edge. */
  public static final Sampler DEFAULT = new Sampler(SamplerState.DEFAULT);

  private final SamplerState state;

  private Sampler(SamplerState state) {
    this.state = state;
  }

  /** This sampler with one to three modes, by axis. The last mode holds for any further axes. */
  public Sampler withAddressing(Addressing... modes) {
    if (modes.length < 1 || modes.length > 3) {
      throw new IllegalArgumentException("expected one to three addressing modes");
    }
    SamplerState.Addressing[] all = new SamplerState.Addressing[3];
    Arrays.setAll(
        all,
        axis -> SamplerState.Addressing.valueOf(modes[Math.min(axis, modes.length - 1)].name()));
    return new Sampler(new SamplerState(List.of(all), state.isLinear(), state.isNormalized()));
  }

  /** This sampler, blending the neighbouring texels. */
  public Sampler linear() {
    return new Sampler(new SamplerState(state.addressing(), true, state.isNormalized()));
  }

  /** This sampler, with coordinates that run from 0 to 1. */
  public Sampler normalized() {
    return new Sampler(state.withNormalized(true));
  }

  SamplerState state() {
    return state;
  }
}
