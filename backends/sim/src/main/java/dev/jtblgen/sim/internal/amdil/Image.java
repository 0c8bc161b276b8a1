package dev.jtblgen.sim.internal.amdil;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.sim.internal.machine.Binding;
import dev.jtblgen.sim.internal.machine.Bytes;
import dev.jtblgen.sim.internal.machine.Extent;
import dev.jtblgen.sim.internal.machine.Trap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/** An image argument: RGBA texels of 32-bit floats or integers. */
final class Image {
  private static final int REPEAT = 1;
  private static final int CLAMP_TO_EDGE = 2;
  private static final int CLAMP = 3;
  private static final int MIRROR = 4;

  private final String name;
  private final Binding binding;
  private final Extent size;

  Image(String name, Binding binding) {
    this.name = name;
    this.binding = binding;
    this.size = requireNonNull(binding.image());
  }

  /**
   * The image's two slots of cb1: its sizes and data type, then the reciprocals of the sizes and
   * the channel order. The codes are OpenCL's.
   */
  byte[] descriptor() {
    int type = binding.isFloat() ? 0x10DE : binding.type().equals("i32") ? 0x10D9 : 0x10DC;
    ByteBuffer slots = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
    slots.putInt(size.x()).putInt(size.y()).putInt(size.z()).putInt(type);
    slots
        .putFloat(1f / (float) size.x())
        .putFloat(1f / (float) size.y())
        .putFloat(1f / (float) size.z());
    return slots.putInt(0x10B5).array();
  }

  void write(int[] position, int[] texel) {
    if (binding.readOnly()) {
      throw new Trap("store to " + name + ", which " + Binding.READ_ONLY);
    }
    int offset = offset(position, true);
    for (int lane = 0; lane < 4; lane++) {
      Bytes.write(binding.bytes(), offset + 4 * lane, 4, texel[lane]);
    }
  }

  /**
   * Reads by OpenCL's rules for samplers.
   *
   * @param coordinates one for each axis that is filtered, then the layer if the image is an array
   */
  int[] sample(float[] coordinates, int axes, int sampler, boolean normalized) {
    int addressing = (sampler >> 1) & 7;
    boolean linear = ((sampler >> 4) & 3) == 2;
    if (addressing > MIRROR || (linear && !binding.isFloat())) {
      throw new Trap("sampler 0x%x is not valid for %s".formatted(sampler, name));
    }
    int[] low = new int[3];
    float[] weights = new float[axes];
    for (int axis = 0; axis < axes; axis++) {
      float texels =
          coordinates[axis] * (normalized ? (float) size.get(axis) : 1) - (linear ? 0.5f : 0);
      low[axis] = (int) Math.floor(texels);
      weights[axis] = texels - (float) Math.floor(texels);
    }
    if (coordinates.length > axes) {
      low[axes] = Math.max(0, Math.min(size.get(axes) - 1, (int) Math.rint(coordinates[axes])));
    }
    if (!linear) {
      return texel(low, axes, addressing);
    }
    float[] sum = new float[4];
    for (int corner = 0; corner < 1 << axes; corner++) {
      int[] position = low.clone();
      float weight = 1;
      for (int axis = 0; axis < axes; axis++) {
        int step = (corner >> axis) & 1;
        position[axis] += step;
        weight *= step == 1 ? weights[axis] : 1 - weights[axis];
      }
      int[] texel = weight == 0 ? new int[4] : texel(position, axes, addressing);
      for (int lane = 0; lane < 4; lane++) {
        sum[lane] += weight * Float.intBitsToFloat(texel[lane]);
      }
    }
    return IntStream.range(0, 4).map(lane -> Float.floatToIntBits(sum[lane])).toArray();
  }

  private int[] texel(int[] position, int axes, int addressing) {
    for (int axis = 0; axis < axes; axis++) {
      int extent = size.get(axis);
      int folded = Math.floorMod(position[axis], 2 * extent);
      position[axis] =
          switch (addressing) {
            case REPEAT -> folded % extent;
            case CLAMP_TO_EDGE -> Math.max(0, Math.min(extent - 1, position[axis]));
            case MIRROR -> Math.min(folded, 2 * extent - 1 - folded);
            default -> position[axis];
          };
    }
    int offset = offset(position, addressing != CLAMP);
    int[] texel = new int[4];
    Arrays.setAll(
        texel, lane -> offset < 0 ? 0 : (int) Bytes.read(binding.bytes(), offset + 4 * lane, 4));
    return texel;
  }

  /** The byte offset of a texel, or -1 on the border. */
  private int offset(int[] position, boolean mustBeInside) {
    Extent texel = new Extent(position[0], position[1], position[2]);
    for (int axis = 0; axis < 3; axis++) {
      if (position[axis] < 0 || position[axis] >= size.get(axis)) {
        if (mustBeInside) {
          throw new Trap(
              "out-of-bounds texel " + texel + " of " + name + ", whose size is " + size);
        }
        return -1;
      }
    }
    return (int) size.flatten(texel) * 16;
  }
}
