package dev.jtblgen.ir;

/** Converts between doubles and the narrower IEEE formats on their bits, keeping NaN payloads. */
final class FloatBits {
  private static final int DOUBLE_FRACTION = 52;
  private static final long DOUBLE_INFINITY = 0x7ffL << DOUBLE_FRACTION;

  private FloatBits() {}

  /** The bits of the double that equals a half, bfloat, float or double. */
  static long widen(Type.Floating type, long bits) {
    if (type == Type.DOUBLE) {
      return bits;
    }
    int maximum = maximumExponent(type);
    int fractionBits = type.fractionBits();
    long sign = bits >>> (type.bits() - 1) << 63;
    int exponent = (int) (bits >>> fractionBits) & maximum;
    long fraction = bits & ((1L << fractionBits) - 1);
    if (exponent == maximum) {
      return sign | DOUBLE_INFINITY | (fraction << (DOUBLE_FRACTION - fractionBits));
    }
    double significand = (double) (exponent == 0 ? fraction : fraction | (1L << fractionBits));
    int scale = Math.max(exponent, 1) - maximum / 2 - fractionBits;
    return sign | Double.doubleToRawLongBits(Math.scalb(significand, scale));
  }

  /** The bits of the half, bfloat, float or double nearest to a double, with ties to even. */
  static long narrow(Type.Floating type, long doubleBits) {
    if (type == Type.DOUBLE) {
      return doubleBits;
    }
    int maximum = maximumExponent(type);
    int fractionBits = type.fractionBits();
    long sign = doubleBits >>> 63 << (type.bits() - 1);
    long infinity = (long) maximum << fractionBits;
    double magnitude = Math.abs(Double.longBitsToDouble(doubleBits));
    if (Double.isNaN(magnitude)) {
      long payload = doubleBits << 12 >>> (Long.SIZE - fractionBits);
      return sign | infinity | (payload == 0 ? 1L << (fractionBits - 1) : payload);
    }
    if (Double.isInfinite(magnitude)) {
      return sign | infinity;
    }
    int bias = maximum / 2;
    int exponent = Math.max(Math.getExponent(magnitude), 1 - bias);
    long significand = (long) Math.rint(Math.scalb(magnitude, fractionBits - exponent));
    // The hidden bit adds one to the exponent field, and so does a carry out of the rounding.
    return sign | Math.min(((long) (exponent + bias - 1) << fractionBits) + significand, infinity);
  }

  private static int maximumExponent(Type.Floating type) {
    if (type.bits() > Long.SIZE) {
      throw new IllegalArgumentException(type + " is wider than a double");
    }
    return (1 << (type.bits() - 1 - type.fractionBits())) - 1;
  }
}
