package dev.jtblgen.sim.internal.floats;

/** A binary floating-point format. Values travel as doubles, which hold each of them exactly. */
public enum FloatFormat {
  HALF(5, 10),
  BFLOAT16(8, 7),
  SINGLE(8, 23),
  DOUBLE(11, 52);

  private final int fractionBits;
  private final int bias;
  private final long sign;
  private final long infinity;

  FloatFormat(int exponentBits, int fractionBits) {
    this.fractionBits = fractionBits;
    this.bias = (1 << (exponentBits - 1)) - 1;
    this.sign = 1L << (exponentBits + fractionBits);
    this.infinity = ((1L << exponentBits) - 1) << fractionBits;
  }

  public long signBit() {
    return sign;
  }

  public boolean isNaN(long bits) {
    return (bits & (sign - 1)) > infinity;
  }

  /** The quiet NaN that has the sign and the payload of these bits. */
  public long quietNaN(long bits) {
    return (bits & (sign | (sign - 1))) | infinity | 1L << (fractionBits - 1);
  }

  /** The unit in the last place of a finite value. */
  public double ulp(double value) {
    return Math.scalb(1.0, Math.max(Math.getExponent(value), 1 - bias) - fractionBits);
  }

  /**
   * A result that an approximate instruction may give, in a format narrower than a double. The
   * result differs from the true value by about half of the error bound, or by all of it. A value
   * that the format holds exactly is returned unchanged.
   *
   * @param bound the greatest absolute error
   * @param noise its two lowest bits choose the direction and the size of the error
   */
  public double approximate(double value, double bound, long noise) {
    double nearest = decode(encode(value));
    if (nearest == value || !Double.isFinite(nearest)) {
      return nearest;
    }
    double first = ((noise & 1) == 0 ? bound : -bound) / ((noise & 2) == 0 ? 1 : 2);
    for (double error : new double[] {first, -first, bound, -bound}) {
      double perturbed = decode(encode(value + error, error > 0 ? Rounding.DOWN : Rounding.UP));
      if (perturbed != nearest && Math.abs(perturbed - value) <= bound && perturbed * value > 0) {
        return perturbed;
      }
    }
    return nearest;
  }

  public boolean isSubnormal(long bits) {
    return (bits & infinity) == 0 && (bits & (sign - 1)) != 0;
  }

  /** Replaces a subnormal number with the zero of its sign. */
  public long flush(long bits) {
    return (bits & infinity) == 0 ? bits & sign : bits;
  }

  public double decode(long bits) {
    return switch (this) {
      case DOUBLE -> Double.longBitsToDouble(bits);
      case SINGLE -> Float.intBitsToFloat((int) bits);
      case BFLOAT16 -> Float.intBitsToFloat((int) bits << 16);
      case HALF -> decodeHalf((int) bits);
    };
  }

  /** Rounds to nearest even. Every NaN becomes the one with all bits but the sign set. */
  public long encode(double value) {
    if (Double.isNaN(value)) {
      return sign - 1;
    }
    return switch (this) {
      case DOUBLE -> Double.doubleToRawLongBits(value);
      case SINGLE -> Float.floatToRawIntBits((float) value) & 0xFFFFFFFFL;
      case BFLOAT16, HALF -> narrow(value, Rounding.NEAREST);
    };
  }

  public long encode(double value, Rounding rounding) {
    boolean plain = this == DOUBLE || rounding == Rounding.NEAREST || Double.isNaN(value);
    return plain ? encode(value) : narrow(value, rounding);
  }

  public long encode(Exact exact, Rounding rounding) {
    double nearest = exact.nearest();
    if (exact.excess() == 0) {
      return encode(nearest, rounding);
    }
    long bits = Double.doubleToRawLongBits(nearest);
    if (this != DOUBLE) {
      // Rounding to odd first makes the second rounding harmless.
      return encode((bits & 1) == 0 ? exact.neighbour() : nearest, rounding);
    }
    boolean nearestIsLarger = (exact.excess() > 0) == (bits < 0);
    boolean keep = rounding == Rounding.NEAREST || nearestIsLarger != rounding.shrinks(bits < 0);
    return encode(keep ? nearest : exact.neighbour());
  }

  private long narrow(double value, Rounding rounding) {
    boolean negative = Double.doubleToRawLongBits(value) < 0;
    long magnitude = infinity;
    if (Double.isFinite(value)) {
      int exponent = Math.max(Math.getExponent(value), 1 - bias);
      double scaled = Math.scalb(value, fractionBits - exponent);
      long significand = (long) Math.abs(rounding.toIntegral(scaled));
      // A significand that rounds up to the next power of two carries into the exponent.
      magnitude = ((long) (exponent + bias - 1) << fractionBits) + significand;
      if (magnitude >= infinity) {
        magnitude = rounding.shrinks(negative) ? infinity - 1 : infinity;
      }
    }
    return negative ? sign | magnitude : magnitude;
  }

  private static double decodeHalf(int bits) {
    int exponent = (bits >> 10) & 31;
    int fraction = bits & 1023;
    double magnitude;
    if (exponent == 31) {
      magnitude = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    } else {
      double significand = exponent == 0 ? fraction : fraction + 1024;
      magnitude = Math.scalb(significand, Math.max(exponent, 1) - 25);
    }
    return (bits & 0x8000) == 0 ? magnitude : -magnitude;
  }
}
