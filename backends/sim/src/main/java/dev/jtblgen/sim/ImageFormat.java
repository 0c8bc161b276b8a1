package dev.jtblgen.sim;

import java.util.Locale;

/** What the elements of an image's buffer mean. A launch file has the names in lower case. */
public record ImageFormat(Channels channels, Encoding encoding) {
  /** Four channels, which a kernel reads as they are stored. */
  public static final ImageFormat RGBA = new ImageFormat(Channels.RGBA, Encoding.PLAIN);

  /** The elements of a texel, in order. These are OpenCL's channel orders. */
  public enum Channels {
    R,
    A,
    RG,
    RA,
    RGBA,
    BGRA,
    ARGB,
    INTENSITY,
    LUMINANCE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** How an element becomes the value that a kernel sees. */
  public enum Encoding {
    /** An integer of up to 32 bits, or an {@code f32}, keeps its value. */
    PLAIN,
    /** An integer of 8 or 16 bits is a float from 0 to 1, or from -1 to 1 if it has a sign. */
    NORMALIZED,
    /** A {@code u16} holds the bits of a half. */
    HALF;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
