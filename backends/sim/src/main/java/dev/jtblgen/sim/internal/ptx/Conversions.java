package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.floats.Exact;
import dev.jtblgen.sim.internal.floats.Rounding;
import java.util.Set;
import java.util.function.LongUnaryOperator;

/** The {@code cvt} instruction. */
final class Conversions {
  private static final Set<Type> SCALARS =
      Type.with(Type.INTEGERS, Type.U8, Type.S8, Type.F16, Type.BF16, Type.F32, Type.F64);
  private static final Set<Type> RESULTS = Type.with(SCALARS, Type.F16X2, Type.BF16X2);

  private Conversions() {}

  static DecodedInstruction decode(Instruction in) {
    if (NarrowConversions.applies(in)) {
      return NarrowConversions.decode(in);
    }
    Type to = in.type(RESULTS);
    Type from = to.isPair() ? in.type(Type.F32) : in.type(SCALARS);
    LongUnaryOperator convert;
    if (from.isFloat()) {
      convert = to.isFloat() ? floatToFloat(in, to, from) : floatToInteger(in, to, from);
    } else {
      convert = to.isFloat() ? integerToFloat(in, to, from) : integerToInteger(in, to, from);
    }
    if (to.isPair()) {
      return in.binary(
          to,
          from,
          from,
          (high, low) -> convert.applyAsLong(high) << 16 | convert.applyAsLong(low));
    }
    Symbol.Register target = in.slots().destination(in.operand(), to, true);
    int d = target.slot();
    long mask = target.type().mask;
    Operand operand = in.operand();
    int a =
        SpecialRegisters.slot(operand, in.slots())
            .orElseGet(() -> in.slots().source(operand, from, true));
    return (thread, r) -> r[d] = to.extend(convert.applyAsLong(from.extend(r[a]))) & mask;
  }

  private static LongUnaryOperator integerToInteger(Instruction in, Type to, Type from) {
    if (!in.flag(".sat")) {
      return a -> a;
    }
    return a -> {
      if (from.isSigned() && a < 0) {
        return Math.max(a, to.least());
      }
      return Long.compareUnsigned(a, to.greatest()) > 0 ? to.greatest() : a;
    };
  }

  private static LongUnaryOperator integerToFloat(Instruction in, Type to, Type from) {
    Rounding rounding = required(in, "");
    FloatMode mode = FloatMode.of(in, to).clamping(in);
    boolean signed = from.isSigned();
    return a -> mode.write(Exact.integer(a, signed), rounding);
  }

  private static LongUnaryOperator floatToInteger(Instruction in, Type to, Type from) {
    Rounding rounding = required(in, "i");
    FloatMode mode = FloatMode.of(in, from);
    in.flag(".sat"); // These conversions always saturate.
    long nan = from == Type.F64 || to.bits == 64 ? 1L << (to.bits - 1) : 0;
    long least = to.least();
    long greatest = to.greatest();
    return a -> {
      double value = rounding.toIntegral(mode.read(a));
      if (Double.isNaN(value)) {
        return nan;
      }
      if (to != Type.U64) {
        return Math.max(least, Math.min(greatest, (long) value));
      }
      return value < 0x1p63 ? Math.max(0, (long) value) : (long) (value - 0x1p63) | Long.MIN_VALUE;
    };
  }

  private static LongUnaryOperator floatToFloat(Instruction in, Type to, Type from) {
    // Only the single-precision side is flushed.
    boolean flushes =
        (to == Type.F32 || from == Type.F32 || (to.bits == 16 && from.bits == 16))
            && FloatMode.flushes(in, Type.F32);
    FloatMode input = FloatMode.of(in, from.format(), flushes && from == Type.F32);
    FloatMode output = FloatMode.of(in, to.format(), flushes && to == Type.F32).clamping(in);
    Rounding integral = to == from ? FloatMode.rounding(in, "i") : null;
    if (integral != null) {
      return a -> output.withPayload(output.write(integral.toIntegral(input.read(a))), a, a, a);
    }
    Rounding rounding;
    if (to.element().bits < from.bits) {
      rounding = required(in, "");
    } else {
      // Only between the two 16-bit formats can anything else be inexact.
      rounding = to != from && to.bits == 16 ? FloatMode.optionalRounding(in) : Rounding.NEAREST;
    }
    boolean finite = to.element().bits == 16 && in.flag(".satfinite");
    double limit =
        finite
            ? to.format().decode(to.format().encode(Double.MAX_VALUE, Rounding.ZERO))
            : Double.POSITIVE_INFINITY;
    return a ->
        output.write(new Exact(Math.max(-limit, Math.min(limit, input.read(a))), 0), rounding);
  }

  private static Rounding required(Instruction in, String suffix) {
    Rounding rounding = FloatMode.rounding(in, suffix);
    if (rounding == null) {
      throw in.error("needs a rounding modifier such as .rn" + suffix);
    }
    return rounding;
  }
}
