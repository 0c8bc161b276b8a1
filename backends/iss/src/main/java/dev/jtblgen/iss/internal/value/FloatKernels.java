package dev.jtblgen.iss.internal.value;

import static dev.jtblgen.iss.internal.value.Bits.signed;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import org.jspecify.annotations.Nullable;

/**
 * The kernels of operations on {@code f32} and {@code f64}. All but the fused product are computed
 * as doubles, whose precision is enough that rounding again to a float is exact.
 */
final class FloatKernels {
  private FloatKernels() {}

  static @Nullable Kernel of(Term.Apply apply) {
    ValueType from = apply.operands().get(0).type();
    ValueType to = apply.type();
    if (from.isOneOf(ValueType.F32, ValueType.F64)) {
      boolean isSingle = from.equals(ValueType.F32);
      if (to.equals(from)) {
        return arithmetic(apply, isSingle);
      } else if (to.isInteger()) {
        return toInteger(apply, isSingle);
      }
    }
    return to.isOneOf(ValueType.F32, ValueType.F64)
        ? toFloat(apply.operation(), from, to.equals(ValueType.F32))
        : null;
  }

  private static @Nullable Kernel arithmetic(Term.Apply apply, boolean single) {
    long sign = 1L << (apply.type().bits() - 1);
    return switch (apply.operation()) {
      case FABS -> (a, b, c) -> a & ~sign;
      case FNEG -> (a, b, c) -> a ^ sign;
      case FCOPYSIGN -> {
        int other = apply.operands().get(1).type().bits();
        yield (a, b, c) -> signed(b, other) < 0 ? a | sign : a & ~sign;
      }
      case FADD -> (a, b, c) -> bits(value(a, single) + value(b, single), single);
      case FSUB -> (a, b, c) -> bits(value(a, single) - value(b, single), single);
      case FMUL -> (a, b, c) -> bits(value(a, single) * value(b, single), single);
      case FDIV -> (a, b, c) -> bits(value(a, single) / value(b, single), single);
      case FREM -> (a, b, c) -> bits(value(a, single) % value(b, single), single);
      case FMA ->
          single
              ? (a, b, c) -> bits(Math.fma(single(a), single(b), single(c)), true)
              : (a, b, c) ->
                  bits(Math.fma(value(a, false), value(b, false), value(c, false)), false);
      case FSQRT -> (a, b, c) -> bits(Math.sqrt(value(a, single)), single);
      case FCEIL -> (a, b, c) -> bits(Math.ceil(value(a, single)), single);
      case FFLOOR -> (a, b, c) -> bits(Math.floor(value(a, single)), single);
      case FRINT -> (a, b, c) -> bits(Math.rint(value(a, single)), single);
      case FTRUNC -> (a, b, c) -> bits(truncate(value(a, single)), single);
      case FMAXIMUM -> (a, b, c) -> bits(Math.max(value(a, single), value(b, single)), single);
      case FMINIMUM -> (a, b, c) -> bits(Math.min(value(a, single), value(b, single)), single);
      default -> null;
    };
  }

  private static @Nullable Kernel toInteger(Term.Apply apply, boolean single) {
    long mask = Bits.mask(apply.type().bits());
    long most = mask >>> 1;
    return switch (apply.operation()) {
      case FP_TO_SINT ->
          (a, b, c) -> Math.max(~most, Math.min(most, (long) value(a, single))) & mask;
      case FP_TO_UINT ->
          mask < 0 ? null : (a, b, c) -> Math.max(0, Math.min(mask, (long) value(a, single)));
      case SETCC -> {
        Condition condition = Kernels.condition(apply);
        if (condition == null) {
          yield null;
        }
        int outcomes = condition.outcomes();
        yield (a, b, c) -> (outcomes & outcome(value(a, single), value(b, single))) == 0 ? 0 : 1;
      }
      default -> null;
    };
  }

  private static @Nullable Kernel toFloat(Operation operation, ValueType from, boolean single) {
    int width = from.bits();
    return switch (operation) {
      case FP_EXTEND, FP_ROUND ->
          from.isOneOf(ValueType.F32, ValueType.F64)
              ? (a, b, c) -> bits(value(a, !single), single)
              : null;
      case SINT_TO_FP -> (a, b, c) -> ofInteger(signed(a, width), single);
      case UINT_TO_FP -> width < Long.SIZE ? (a, b, c) -> ofInteger(a, single) : null;
      default -> null;
    };
  }

  /** As in {@link Condition#outcomes}. */
  private static int outcome(double left, double right) {
    return left == right ? 1 : left > right ? 2 : left < right ? 4 : 8;
  }

  private static double truncate(double value) {
    return value < 0 ? Math.ceil(value) : Math.floor(value);
  }

  private static long ofInteger(long value, boolean single) {
    return single ? bits((float) value, true) : bits((double) value, false);
  }

  private static float single(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  private static double value(long bits, boolean single) {
    return single ? single(bits) : Double.longBitsToDouble(bits);
  }

  /** Every NaN becomes the one that the definition gives. */
  private static long bits(double value, boolean single) {
    return single
        ? Integer.toUnsignedLong(Float.floatToIntBits((float) value))
        : Double.doubleToLongBits(value);
  }
}
