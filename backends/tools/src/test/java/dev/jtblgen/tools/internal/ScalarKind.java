package dev.jtblgen.tools.internal;

import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.math.BigInteger.ONE;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** OpenCL's scalar types. A value is held as its bits. */
enum ScalarKind {
  CHAR("c", 8),
  UCHAR("h", 8),
  SHORT("s", 16),
  USHORT("t", 16),
  INT("i", 32),
  UINT("j", 32),
  LONG("l", 64),
  ULONG("m", 64),
  FLOAT("f", 32),
  DOUBLE("d", 64),
  HALF("Dh", 16);

  final String mangled;
  final int width;

  ScalarKind(String mangled, int width) {
    this.mangled = mangled;
    this.width = width;
  }

  boolean isFloating() {
    return compareTo(FLOAT) >= 0;
  }

  Type.Floating format() {
    return Type.Floating.valueOf(name());
  }

  String ir() {
    return isFloating() ? format().toString() : "i" + width;
  }

  String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  long wrap(long bits) {
    return bits & (-1L >>> -width);
  }

  BigInteger least() {
    return name().startsWith("U") ? BigInteger.ZERO : ONE.shiftLeft(width - 1).negate();
  }

  BigInteger integer(long bits) {
    return BigInteger.valueOf(bits).subtract(least()).mod(ONE.shiftLeft(width)).add(least());
  }

  BigInteger saturate(BigInteger value) {
    return value.max(least()).min(least().add(ONE.shiftLeft(width)).subtract(ONE));
  }

  double value(long bits) {
    return Constant.Floating.ofBits(format(), bits).doubleValue();
  }

  long bits(double value) {
    return Constant.Floating.of(format(), Double.isNaN(value) ? Double.NaN : value)
        .bits()
        .longValue();
  }

  /** The nearest value, moved one step if it lies on the wrong side. */
  long round(BigDecimal exact, RoundingMode mode) {
    long nearest = bits(this == FLOAT ? exact.floatValue() : exact.doubleValue());
    double size = Math.abs(value(nearest));
    int excess = Double.isInfinite(size) ? 1 : new BigDecimal(size).compareTo(exact.abs());
    boolean grows = mode == (exact.signum() < 0 ? RoundingMode.FLOOR : RoundingMode.CEILING);
    if (mode == RoundingMode.HALF_EVEN) {
      return nearest;
    }
    return nearest + (grows ? Math.max(0, -excess) : Math.min(0, -excess));
  }

  long[] edges() {
    if (!isFloating()) {
      long top = 1L << (width - 1);
      return LongStream.of(0, 1, 2, 3, -1, -2, top, top - 1, top + 1, width).toArray();
    }
    long hidden = 1L << format().fractionBits();
    return DoubleStream.of(0, 0.5, 1, 2, 2.5, 3, 10, 100, POSITIVE_INFINITY, NaN)
        .mapToLong(this::bits)
        .flatMap(it -> it == bits(1) ? LongStream.of(it - 1, it, it + 1) : LongStream.of(it))
        .flatMap(it -> it == 0 ? LongStream.of(0, 1, hidden - 1, hidden) : LongStream.of(it))
        .flatMap(it -> value(it) > 100 ? LongStream.of(it - 1, it) : LongStream.of(it))
        .flatMap(it -> LongStream.of(it, it | 1L << (width - 1)))
        .toArray();
  }

  /** Any bits; or a moderate number, one near 1 or -1, or one next to a multiple of pi/2. */
  long random(Random random) {
    if (!isFloating()) {
      return random.nextLong() >> -width >> (random.nextBoolean() ? 0 : random.nextInt(width));
    }
    double unit = random.nextDouble(-1, 1);
    return switch (random.nextInt(6)) {
      case 0, 1 -> random.nextLong();
      case 2 -> bits(Math.scalb(unit, random.nextInt(-8, 12)));
      case 3 -> bits(unit * 2);
      case 4 -> bits(Math.signum(unit) + Math.scalb(random.nextGaussian(), -random.nextInt(30)));
      default -> bits(Math.rint(Math.scalb(unit, random.nextInt(32))) * Math.PI / 2);
    };
  }

  /** The bits that {@code convert_T_sat} gives. */
  static long convert(ScalarKind source, long bits, ScalarKind target, RoundingMode mode) {
    double value = source.isFloating() ? source.value(bits) : 1;
    if (target.isFloating() && (value == 0 || !Double.isFinite(value))) {
      return target.bits(value);
    }
    BigDecimal exact =
        source.isFloating()
            ? new BigDecimal(Double.isFinite(value) ? value : (double) (long) value * 4)
            : new BigDecimal(source.integer(bits));
    return target.isFloating()
        ? target.round(exact, mode)
        : target.saturate(exact.setScale(0, mode).toBigInteger()).longValue();
  }
}
