package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Extent;
import dev.jtblgen.sim.internal.machine.Image;
import dev.jtblgen.sim.internal.machine.ImageLayout;
import dev.jtblgen.sim.internal.machine.SamplerState;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.List;
import java.util.Objects;

/** {@code txq}, {@code suq} and {@code istypep}. */
final class ImageQueries {
  private static final List<String> SIZES = List.of(".width", ".height", ".depth");

  private ImageQueries() {}

  static DecodedInstruction decode(Instruction in) {
    OpaqueTable opaques = in.program().opaques();
    if (in.opcode().equals("istypep")) {
      OpaqueObject.Kind kind =
          OpaqueObject.Kind.named(in.choice(".texref", ".surfref", ".samplerref"));
      int p = in.destination(Type.PRED);
      int a = OpaqueTable.slot(in, in.operand());
      return (thread, r) -> {
        OpaqueObject opaque = opaques.find(r[a]);
        r[p] = opaque != null && opaque.kind() == kind ? 1 : 0;
      };
    }
    boolean isTexture = in.opcode().equals("txq");
    boolean hasLevel = isTexture && in.flag(".level");
    String ofSampler =
        isTexture
            ? in.option(
                ".force_unnormalized_coords",
                ".filter_mode",
                ".addr_mode_0",
                ".addr_mode_1",
                ".addr_mode_2")
            : "";
    String property = ofSampler.isEmpty() ? propertyOfImage(in, isTexture) : ofSampler;
    int d = in.destination(in.type(Type.B32));
    int a = OpaqueTable.slot(in, Pointer.operand(in).base());
    int level = hasLevel ? in.source(Type.S32) : in.slots().layout().constant(0);
    return (thread, r) -> {
      if (r[level] != 0) {
        throw new Trap("a texture has only the level 0 in jsim");
      }
      OpaqueObject found = opaques.find(r[a]);
      boolean isSampler = found != null && found.kind() == OpaqueObject.Kind.SAMPLER;
      OpaqueObject.Kind kind = isTexture ? OpaqueObject.Kind.TEXTURE : OpaqueObject.Kind.SURFACE;
      OpaqueObject opaque =
          opaques.require(
              r[a], isSampler && !ofSampler.isEmpty() ? OpaqueObject.Kind.SAMPLER : kind);
      r[d] = answer(opaque, property);
    };
  }

  private static String propertyOfImage(Instruction in, boolean isTexture) {
    String own =
        isTexture
            ? in.option(".normalized_coords", ".num_mipmap_levels", ".num_samples")
            : in.option(".memory_layout");
    return own.isEmpty()
        ? in.choice(
            ".width", ".height", ".depth", ".array_size", ".channel_data_type", ".channel_order")
        : own;
  }

  private static int answer(OpaqueObject opaque, String property) {
    SamplerState sampler = Objects.requireNonNullElse(opaque.sampler(), SamplerState.DEFAULT);
    return switch (property) {
      case ".width", ".height", ".depth" -> opaque.image().size().get(SIZES.indexOf(property));
      case ".array_size" -> layers(opaque.image());
      case ".channel_data_type" -> opaque.image().format().dataType();
      case ".channel_order" -> opaque.image().format().channelOrder();
      case ".num_mipmap_levels", ".num_samples" -> 1;
      case ".memory_layout" -> 0;
      case ".normalized_coords" -> sampler.isNormalized() ? 1 : 0;
      case ".force_unnormalized_coords" -> sampler.isNormalized() ? 0 : 1;
      case ".filter_mode" -> sampler.isLinear() ? 1 : 0;
      default ->
          SamplerFields.numberOf(
              sampler.addressing().get(property.charAt(property.length() - 1) - '0'));
    };
  }

  private static int layers(Image image) {
    Extent size = image.size();
    return switch (image.layout().shape()) {
      case "1d_array" -> size.y();
      case "2d_array" -> size.z();
      case "cube_array" -> size.z() / ImageLayout.FACES;
      case "" -> {
        if (size.z() == 1 && size.y() > 1) {
          throw new Trap(
              "%s needs a \"shape\", since it may have 1 layer or %d"
                  .formatted(image.name(), size.y()));
        }
        yield size.z();
      }
      default -> 0;
    };
  }
}
