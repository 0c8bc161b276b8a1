package dev.jtblgen.sim.internal.ptx;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.sim.internal.floats.FloatFormat;
import dev.jtblgen.sim.internal.floats.MiniFloat;
import java.util.function.DoubleToLongFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;

/** The forms of {@code cvt} for {@code tf32}, for pairs of the smallest floats, and for packing. */
final class NarrowConversions {
  private static final Pattern TYPE = Pattern.compile("\\.(tf32|e\\dm\\dx2|ue8m0x2)");
  private static final String SCALES = ".ue8m0x2";
  private static final int TF32_DROPPED = 0x1FFF;

  private NarrowConversions() {}

  static boolean applies(Instruction in) {
    return in.has(text -> text.equals(".pack") || TYPE.matcher(text).matches());
  }

  static DecodedInstruction decode(Instruction in) {
    if (in.flag(".pack")) {
      return pack(in);
    }
    if (in.flag(".tf32")) {
      return toTensorFloat(in);
    }
    String first =
        in.take(text -> TYPE.matcher(text).matches() || Type.named(text) != null ? text : null);
    Type wide = Type.named(requireNonNull(first));
    return wide == null ? narrow(in, first) : widen(in, wide);
  }

  private static MiniFloat format(Instruction in, String pair) {
    for (MiniFloat format : MiniFloat.values()) {
      if (pair.equalsIgnoreCase("." + format + "x2")) {
        return format;
      }
    }
    throw in.unsupported("has a type that jsim does not model");
  }

  private static DecodedInstruction narrow(Instruction in, String pair) {
    Type from = in.type(Type.F32, Type.F16X2, Type.BF16X2);
    boolean saturates = in.flag(".satfinite");
    DoubleToLongFunction encode;
    if (pair.equals(SCALES)) {
      boolean roundsUp = in.choice(".rz", ".rp").equals(".rp");
      encode = value -> scale(value, roundsUp, saturates);
    } else {
      in.choice(".rn");
      MiniFloat format = format(in, pair);
      boolean rectifies = in.flag(".relu");
      encode = value -> format.encode(rectifies && value <= 0 ? 0 : value);
    }
    int width = pair.equals(".e2m1x2") ? 4 : 8;
    int d = in.slots().destination(in.operand(), Type.B8.resized(2 * width), true).slot();
    int high = in.source(from);
    int low = from.isPair() ? high : in.source(from);
    int shift = from.isPair() ? 16 : 0;
    FloatFormat source = from.format();
    return (thread, r) ->
        r[d] =
            encode.applyAsLong(source.decode(r[high] >>> shift)) << width
                | encode.applyAsLong(source.decode(r[low]));
  }

  /** A power of two, as its exponent alone. */
  private static long scale(double value, boolean roundsUp, boolean saturates) {
    if (Double.isNaN(value)) {
      return 0xFF;
    }
    double magnitude = Math.max(Math.abs(value), 0x1p-127);
    int exponent = Math.getExponent(magnitude);
    boolean grows = roundsUp && magnitude > Math.scalb(1.0, exponent);
    return Math.min(exponent + 127 + (grows ? 1 : 0), saturates ? 0xFE : 0xFF);
  }

  private static DecodedInstruction widen(Instruction in, Type to) {
    String pair = requireNonNull(in.take(text -> TYPE.matcher(text).matches() ? text : null));
    if (to != Type.F16X2 && to != Type.BF16X2) {
      throw in.unsupported("has a type that jsim does not model");
    }
    in.choice(".rn");
    boolean rectifies = in.flag(".relu");
    LongToDoubleFunction decode =
        pair.equals(SCALES)
            ? bits -> bits == 0xFF ? Double.NaN : Math.scalb(1.0, (int) bits - 127)
            : format(in, pair)::decode;
    LongUnaryOperator convert =
        bits -> {
          double value = decode.applyAsDouble(bits);
          return to.format().encode(rectifies && value <= 0 ? 0 : value);
        };
    int width = pair.equals(".e2m1x2") ? 4 : 8;
    int d = in.destination(to);
    int a = in.slots().source(in.operand(), Type.B8.resized(2 * width), true);
    return (thread, r) ->
        r[d] =
            convert.applyAsLong((r[a] >>> width) & 0xFF) << 16 | convert.applyAsLong(r[a] & 0xFF);
  }

  private static DecodedInstruction toTensorFloat(Instruction in) {
    String rounding = in.choice(".rna", ".rn", ".rz");
    boolean saturates = in.flag(".satfinite");
    boolean rectifies = in.flag(".relu");
    long infinity = FloatFormat.SINGLE.encode(Double.POSITIVE_INFINITY);
    long sign = FloatFormat.SINGLE.signBit();
    return in.unary(
        Type.B32,
        in.type(Type.F32),
        a -> {
          if (FloatFormat.SINGLE.isNaN(a)) {
            return Integer.MAX_VALUE & ~TF32_DROPPED;
          }
          long half =
              switch (rounding) {
                case ".rna" -> 0x1000;
                case ".rn" -> 0xFFF + (a >> 13 & 1);
                default -> 0;
              };
          long magnitude = Math.min((a & ~sign) + half, saturates ? infinity - 1 : infinity);
          return rectifies && (a & sign) != 0 ? 0 : (a & sign) | (magnitude & ~TF32_DROPPED);
        });
  }

  private static DecodedInstruction pack(Instruction in) {
    in.choice(".sat");
    String type = in.choice(".u2", ".s2", ".u4", ".s4", ".u8", ".s8", ".u16", ".s16");
    int bits = Integer.parseInt(type.substring(2));
    long mask = (1L << bits) - 1;
    long least = type.charAt(1) == 's' ? -1L << (bits - 1) : 0;
    LongUnaryOperator clamp = value -> Math.max(least, Math.min(least + mask, value)) & mask;
    LongBinaryOperator pair = (a, b) -> clamp.applyAsLong(a) << bits | clamp.applyAsLong(b);
    Type source = in.type(Type.S32);
    return bits == 16
        ? in.binary(source, pair)
        : in.ternary(
            source,
            source,
            source,
            in.type(Type.B32),
            (a, b, c) -> c << (2 * bits) | pair.applyAsLong(a, b));
  }
}
