package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Extent;
import dev.jtblgen.sim.internal.machine.Image;
import dev.jtblgen.sim.internal.machine.SamplerState;
import dev.jtblgen.sim.internal.machine.Trap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** How AMD's runtime describes an image and a sampler to a kernel. */
final class ImageAbi {
  private static final List<SamplerState.Addressing> ADDRESSING =
      List.of(
          SamplerState.Addressing.NONE,
          SamplerState.Addressing.REPEAT,
          SamplerState.Addressing.CLAMP_TO_EDGE,
          SamplerState.Addressing.CLAMP_TO_BORDER,
          SamplerState.Addressing.MIRRORED_REPEAT);

  private static final int NEAREST = 1;
  private static final int LINEAR = 2;

  private ImageAbi() {}

  /**
   * The image's two slots of cb1: its sizes and data type, then the reciprocals of the sizes and
   * the channel order. The codes are OpenCL's.
   */
  static byte[] descriptor(Image image) {
    Extent size = image.size();
    ByteBuffer slots = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
    slots.putInt(size.x()).putInt(size.y()).putInt(size.z()).putInt(image.format().dataType());
    slots
        .putFloat(1f / (float) size.x())
        .putFloat(1f / (float) size.y())
        .putFloat(1f / (float) size.z());
    return slots.putInt(image.format().channelOrder()).array();
  }

  /** The word of a sampler, which has one addressing mode for all axes. */
  static int bitsOf(SamplerState sampler) {
    return (sampler.isLinear() ? LINEAR : NEAREST) << 4
        | ADDRESSING.indexOf(sampler.addressing().get(0)) << 1
        | (sampler.isNormalized() ? 1 : 0);
  }

  /** The instruction, and not the word, says whether coordinates are normalized. */
  static SamplerState sampler(int bits, boolean isNormalized, Image image) {
    int addressing = (bits >> 1) & 7;
    boolean isLinear = ((bits >> 4) & 3) == LINEAR;
    if (addressing >= ADDRESSING.size() || (isLinear && !image.format().isFloat())) {
      throw new Trap("sampler 0x%x is not valid for %s".formatted(bits, image.name()));
    }
    return SamplerState.of(ADDRESSING.get(addressing), isLinear, isNormalized);
  }
}
