package dev.jtblgen.sim.internal.floats;

/** The float formats of 8 bits and fewer. Conversions to them round to nearest, and saturate. */
public enum MiniFloat {
  E5M2(5, 2, 0x7B),
  E4M3(4, 3, 0x7E),
  E3M2(3, 2, 0x1F),
  E2M3(2, 3, 0x1F),
  E2M1(2, 1, 0x7);

  private final int fractionBits;
  private final int bias;
  private final int sign;
  private final int greatest;

  MiniFloat(int exponentBits, int fractionBits, int greatest) {
    this.fractionBits = fractionBits;
    this.bias = (1 << (exponentBits - 1)) - 1;
    this.sign = 1 << (exponentBits + fractionBits);
    this.greatest = greatest;
  }

  /** Ignores the bits above the sign. */
  public double decode(long bits) {
    int magnitude = (int) bits & (sign - 1);
    int exponent = magnitude >> fractionBits;
    int significand = magnitude - (Math.max(exponent - 1, 0) << fractionBits);
    double value = Math.scalb((double) significand, Math.max(exponent, 1) - bias - fractionBits);
    if (magnitude > greatest) {
      value = this == E5M2 && magnitude == greatest + 1 ? Double.POSITIVE_INFINITY : Double.NaN;
    }
    return (bits & sign) == 0 ? value : -value;
  }

  /** A NaN sets every bit but the sign, which is the greatest number in a format without NaNs. */
  public long encode(double value) {
    if (Double.isNaN(value)) {
      return sign - 1L;
    }
    double magnitude = Math.min(Math.abs(value), decode(greatest));
    int exponent = Math.max(Math.getExponent(magnitude), 1 - bias);
    long significand = (long) Math.rint(Math.scalb(magnitude, fractionBits - exponent));
    long bits = ((long) (exponent + bias - 1) << fractionBits) + significand;
    return Double.doubleToRawLongBits(value) < 0 ? sign | bits : bits;
  }
}
