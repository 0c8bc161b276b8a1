package dev.jtblgen.sim.internal.machine;

import dev.jtblgen.sim.internal.floats.FloatFormat;
import dev.jtblgen.sim.internal.floats.Rounding;
import java.util.List;

/**
 * Converts between a texel in memory and the four words, red to alpha, that a kernel sees. The
 * names are those of a launch file.
 */
public final class TexelFormat {
  /** In the order of OpenCL's codes. jsim has no image with three channels. */
  private static final List<String> ORDERS =
      List.of("r", "a", "rg", "ra", "rgb", "rgba", "bgra", "argb", "intensity", "luminance");

  private static final int FIRST_ORDER = 0x10B0;
  private static final int ALPHA = 3;

  private final String channels;
  private final boolean isNormalized;
  private final boolean isHalf;
  private final boolean isSigned;
  private final int elementSize;
  private final int dataType;

  /** For each word, the element that it is read from, or -1. */
  private final int[] sources = new int[4];

  /** Throws an {@link IllegalArgumentException} if the type cannot have the encoding. */
  public TexelFormat(String type, String channels, String encoding) {
    this.channels = channels;
    this.isNormalized = encoding.equals("normalized");
    this.isHalf = encoding.equals("half");
    this.isSigned = type.startsWith("i");
    this.elementSize = Integer.parseInt(type.substring(1)) / Byte.SIZE;
    this.dataType =
        switch (encoding + " " + type) {
          case "normalized i8" -> 0x10D0;
          case "normalized i16" -> 0x10D1;
          case "normalized u8" -> 0x10D2;
          case "normalized u16" -> 0x10D3;
          case "plain i8" -> 0x10D7;
          case "plain i16" -> 0x10D8;
          case "plain i32" -> 0x10D9;
          case "plain u8" -> 0x10DA;
          case "plain u16" -> 0x10DB;
          case "plain u32" -> 0x10DC;
          case "half u16" -> 0x10DD;
          case "plain f32" -> 0x10DE;
          default ->
              throw new IllegalArgumentException(
                  "an image with the encoding %s cannot have elements of type %s"
                      .formatted(encoding, type));
        };
    for (int word = 0; word < sources.length; word++) {
      sources[word] =
          switch (channels) {
            case "intensity" -> 0;
            case "luminance" -> word == ALPHA ? -1 : 0;
            default -> channels.indexOf("rgba".charAt(word));
          };
    }
  }

  /** The number of elements in a texel. */
  public int elements() {
    return channels.length() > 4 ? 1 : channels.length();
  }

  /** The size of a texel in bytes. */
  public int size() {
    return elements() * elementSize;
  }

  /** OpenCL's code for the type of the channels. */
  public int dataType() {
    return dataType;
  }

  /** OpenCL's code for the order of the channels. */
  public int channelOrder() {
    return FIRST_ORDER + ORDERS.indexOf(channels);
  }

  /** Whether a kernel sees floats. */
  public boolean isFloat() {
    return isNormalized || dataType >= 0x10DD;
  }

  /** Whether the elements are integers with a sign. */
  public boolean isSigned() {
    return isSigned;
  }

  /** A texel whose elements are all zero. An alpha that is not stored is one. */
  public int[] border() {
    return read(new byte[size()], 0);
  }

  int[] read(byte[] bytes, int offset) {
    int[] words = new int[4];
    for (int word = 0; word < words.length; word++) {
      if (sources[word] >= 0) {
        words[word] = decode(Bytes.read(bytes, offset + sources[word] * elementSize, elementSize));
      } else if (word == ALPHA) {
        words[word] = isFloat() ? Float.floatToIntBits(1) : 1;
      }
    }
    return words;
  }

  byte[] encode(int[] words) {
    byte[] bytes = new byte[size()];
    // Backwards, so that red is what an intensity or a luminance keeps.
    for (int word = words.length - 1; word >= 0; word--) {
      if (sources[word] >= 0) {
        Bytes.write(bytes, sources[word] * elementSize, elementSize, element(words[word]));
      }
    }
    return bytes;
  }

  private int decode(long bits) {
    if (isHalf) {
      return Float.floatToRawIntBits((float) FloatFormat.HALF.decode(bits));
    }
    int unused = Long.SIZE - Byte.SIZE * elementSize;
    long value = isSigned ? bits << unused >> unused : bits;
    return isNormalized
        ? Float.floatToIntBits(Math.max(-1, (float) value / (float) greatest()))
        : (int) value;
  }

  /** What the format cannot hold saturates. */
  private long element(int word) {
    float real = Float.intBitsToFloat(word);
    if (isHalf) {
      return FloatFormat.HALF.encode(real, Rounding.NEAREST);
    }
    if (isNormalized) {
      double clamped = Math.max(isSigned ? -1 : 0, Math.min(1, real));
      return (long) Math.rint(clamped * (double) greatest());
    }
    return isSigned
        ? Math.max(~greatest(), Math.min(greatest(), word))
        : Math.min(greatest(), Integer.toUnsignedLong(word));
  }

  private long greatest() {
    return (1L << (Byte.SIZE * elementSize - (isSigned ? 1 : 0))) - 1;
  }
}
