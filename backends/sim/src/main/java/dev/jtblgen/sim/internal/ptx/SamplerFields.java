package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.SamplerState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The fields of an opaque variable that say how it samples. */
final class SamplerFields {
  /** In the order of the numbers that {@code txq} gives them. */
  private static final List<String> MODES =
      List.of("wrap", "mirror", "clamp_ogl", "clamp_to_edge", "clamp_to_border");

  /**
   * The fields that describe the image. The launch gives these, so their initializers are ignored.
   */
  private static final Set<String> OF_THE_IMAGE =
      Set.of(
          ("width height depth channel_data_type channel_order array_size num_mipmap_levels"
                  + " num_samples memory_layout")
              .split(" "));

  private SamplerFields() {}

  /** Reads a variable's initializer, if one is next. */
  static void initialize(OpaqueObject variable, Lexer lexer) {
    // As in OpenCL, an independent sampler takes normalized coordinates unless it says otherwise.
    boolean isSampler = variable.kind() == OpaqueObject.Kind.SAMPLER;
    SamplerState state = SamplerState.DEFAULT.withNormalized(isSampler);
    SamplerState initial = state;
    if (lexer.accept("=")) {
      lexer.expect("{");
      do {
        Token field = lexer.expect(Token.Kind.NAME);
        lexer.expect("=");
        state = with(state, field, lexer.next());
      } while (lexer.accept(","));
      lexer.expect("}");
    }
    if (isSampler || !state.equals(initial)) {
      variable.setSampler(state);
    }
  }

  private static SamplerState with(SamplerState state, Token field, Token value) {
    switch (field.text()) {
      case "addr_mode_0", "addr_mode_1", "addr_mode_2" -> {
        List<SamplerState.Addressing> modes = new ArrayList<>(state.addressing());
        modes.set(field.text().charAt("addr_mode_".length()) - '0', addressing(value));
        return new SamplerState(modes, state.isLinear(), state.isNormalized());
      }
      case "filter_mode" -> {
        boolean isLinear = isSecond(value, "nearest", "linear");
        return new SamplerState(state.addressing(), isLinear, state.isNormalized());
      }
      case "normalized_coords" -> {
        return state.withNormalized(isSecond(value, "0", "1"));
      }
      case "force_unnormalized_coords" -> {
        return state.withNormalized(!isSecond(value, "0", "1"));
      }
      default -> {
        if (!OF_THE_IMAGE.contains(field.text())) {
          throw field.unexpected("a field such as filter_mode");
        }
        return state;
      }
    }
  }

  private static boolean isSecond(Token value, String first, String second) {
    if (!value.is(first) && !value.is(second)) {
      throw value.unexpected(first + " or " + second);
    }
    return value.is(second);
  }

  /**
   * jsim does not model how {@code clamp_ogl} blends the edge with the border, so a texel outside
   * the image is an error.
   */
  private static SamplerState.Addressing addressing(Token value) {
    return switch (value.text()) {
      case "wrap" -> SamplerState.Addressing.REPEAT;
      case "mirror" -> SamplerState.Addressing.MIRRORED_REPEAT;
      case "clamp_ogl" -> SamplerState.Addressing.NONE;
      case "clamp_to_edge" -> SamplerState.Addressing.CLAMP_TO_EDGE;
      case "clamp_to_border" -> SamplerState.Addressing.CLAMP_TO_BORDER;
      default -> throw value.unexpected("one of " + MODES);
    };
  }

  /** The number by which {@code txq} reports a mode. */
  static int numberOf(SamplerState.Addressing addressing) {
    return MODES.indexOf(
        switch (addressing) {
          case REPEAT -> "wrap";
          case MIRRORED_REPEAT -> "mirror";
          case NONE -> "clamp_ogl";
          case CLAMP_TO_EDGE -> "clamp_to_edge";
          case CLAMP_TO_BORDER -> "clamp_to_border";
        });
  }
}
