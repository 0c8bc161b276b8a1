package dev.jtblgen.sim.internal.machine;

import java.util.Arrays;

/** The texels that one read through a sampler touches, and their weights. */
public final class Footprint {
  /** Further out than any image reaches, and small enough to add to. */
  private static final double FAR = 1 << 30;

  private final Image image;
  private final SamplerState sampler;
  private final int axes;
  private final int[] low = new int[3];
  private final float[] fractions;

  /**
   * Finds the texels by OpenCL's rules.
   *
   * @param coordinates one for each axis that is filtered
   * @param layer within the image; 0 if the image is no array
   * @param fractionBits the precision of the weights; 0 if they are not rounded
   */
  public Footprint(
      Image image, SamplerState sampler, float[] coordinates, int layer, int fractionBits) {
    this.image = image;
    this.sampler = sampler;
    this.axes = coordinates.length;
    this.fractions = new float[axes];
    for (int axis = 0; axis < axes; axis++) {
      float scale = sampler.isNormalized() ? (float) image.size().get(axis) : 1;
      double texels = Float.isNaN(coordinates[axis]) ? 0 : coordinates[axis] * scale;
      texels = Math.max(-FAR, Math.min(FAR, texels - (sampler.isLinear() ? 0.5 : 0)));
      if (sampler.isLinear() && fractionBits > 0) {
        texels = Math.scalb(Math.floor(Math.scalb(texels, fractionBits) + 0.5), -fractionBits);
      }
      low[axis] = (int) Math.floor(texels);
      fractions[axis] = (float) (texels - low[axis]);
    }
    if (axes < low.length) {
      low[axes] = layer;
    }
  }

  /** Moves the footprint by whole texels. */
  public void shift(int axis, int texels) {
    low[axis] += texels;
  }

  /** The nearest texel, or the blend of the neighbours. */
  public int[] filter() {
    if (!sampler.isLinear()) {
      return corner(0);
    }
    if (!image.format().isFloat()) {
      throw new Trap(image.name() + " holds integers, which a linear sampler cannot blend");
    }
    double[] sum = new double[4];
    for (int corner = 0; corner < 1 << axes; corner++) {
      double weight = 1;
      for (int axis = 0; axis < axes; axis++) {
        weight *= ((corner >> axis) & 1) == 1 ? fractions[axis] : 1 - fractions[axis];
      }
      int[] texel = weight == 0 ? new int[4] : corner(corner);
      for (int word = 0; word < sum.length; word++) {
        sum[word] += weight * Float.intBitsToFloat(texel[word]);
      }
    }
    return Arrays.stream(sum).mapToInt(it -> Float.floatToIntBits((float) it)).toArray();
  }

  /** One texel. Each bit of {@code corner} steps to the next texel on its axis. */
  public int[] corner(int corner) {
    int[] position = low.clone();
    for (int axis = 0; axis < axes; axis++) {
      int at = low[axis] + ((corner >> axis) & 1);
      int extent = image.size().get(axis);
      int folded = (int) Math.floorMod(at, 2L * extent);
      SamplerState.Addressing addressing = sampler.addressing().get(axis);
      if (addressing == SamplerState.Addressing.CLAMP_TO_BORDER && (at < 0 || at >= extent)) {
        return image.format().border();
      }
      position[axis] =
          switch (addressing) {
            case REPEAT -> folded % extent;
            case MIRRORED_REPEAT -> Math.min(folded, 2 * extent - 1 - folded);
            case CLAMP_TO_EDGE -> Math.max(0, Math.min(extent - 1, at));
            case NONE, CLAMP_TO_BORDER -> at;
          };
    }
    return image.read(position);
  }
}
