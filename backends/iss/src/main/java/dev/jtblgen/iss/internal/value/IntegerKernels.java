package dev.jtblgen.iss.internal.value;

import static dev.jtblgen.iss.internal.value.Bits.signed;

import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.select.Condition;
import org.jspecify.annotations.Nullable;

/** The kernels of operations on scalar integers. */
final class IntegerKernels {
  private IntegerKernels() {}

  static @Nullable Kernel of(Term.Apply apply) {
    int width = apply.operands().get(0).type().bits();
    long mask = Bits.mask(apply.type().bits());
    return switch (apply.operation()) {
      case ADD -> (a, b, c) -> (a + b) & mask;
      case SUB -> (a, b, c) -> (a - b) & mask;
      case MUL -> (a, b, c) -> (a * b) & mask;
      case MULHS -> (a, b, c) -> productHigh(signed(a, width), signed(b, width), width) & mask;
      case MULHU -> (a, b, c) -> unsignedProductHigh(a, b, width) & mask;
      case SDIV -> (a, b, c) -> quotient(signed(a, width), signed(b, width)) & mask;
      case SREM -> (a, b, c) -> b == 0 ? a : (signed(a, width) % signed(b, width)) & mask;
      case UDIV -> (a, b, c) -> b == 0 ? mask : (a | b) >= 0 ? a / b : Long.divideUnsigned(a, b);
      case UREM -> (a, b, c) -> b == 0 ? a : (a | b) >= 0 ? a % b : Long.remainderUnsigned(a, b);
      case AND -> (a, b, c) -> a & b;
      case OR -> (a, b, c) -> a | b;
      case XOR -> (a, b, c) -> a ^ b;
      case SHL -> (a, b, c) -> isBelow(b, width) ? (a << b) & mask : 0;
      case SRL -> (a, b, c) -> isBelow(b, width) ? a >>> b : 0;
      case SRA -> (a, b, c) -> (signed(a, width) >> (isBelow(b, width) ? b : width - 1)) & mask;
      case ROTL -> (a, b, c) -> funnel(a, a, width - modulo(b, width), width) & mask;
      case ROTR -> (a, b, c) -> funnel(a, a, modulo(b, width), width) & mask;
      case FSHL -> (a, b, c) -> funnel(a, b, width - modulo(c, width), width) & mask;
      case FSHR -> (a, b, c) -> funnel(a, b, modulo(c, width), width) & mask;
      case SMAX -> (a, b, c) -> Math.max(signed(a, width), signed(b, width)) & mask;
      case SMIN -> (a, b, c) -> Math.min(signed(a, width), signed(b, width)) & mask;
      case UMAX -> (a, b, c) -> isBelow(a, b) ? b : a;
      case UMIN -> (a, b, c) -> isBelow(a, b) ? a : b;
      case UADDSAT -> (a, b, c) -> isBelow(mask - a, b) ? mask : a + b;
      case USUBSAT -> (a, b, c) -> isBelow(a, b) ? 0 : a - b;
      case SADDSAT -> (a, b, c) -> saturate(a + b, ~(a ^ b), a, width);
      case SSUBSAT -> (a, b, c) -> saturate(a - b, a ^ b, a, width);
      case ABS -> (a, b, c) -> (signed(a, width) < 0 ? -a : a) & mask;
      case BITREVERSE -> (a, b, c) -> Long.reverse(a) >>> (Long.SIZE - width);
      case BSWAP ->
          width % Byte.SIZE == 0 ? (a, b, c) -> Long.reverseBytes(a) >>> (Long.SIZE - width) : null;
      case CTLZ -> (a, b, c) -> (Long.numberOfLeadingZeros(a) - (Long.SIZE - width)) & mask;
      case CTPOP -> (a, b, c) -> Long.bitCount(a) & mask;
      case CTTZ -> (a, b, c) -> Math.min(Long.numberOfTrailingZeros(a), width) & mask;
      case ANY_EXTEND, BITCAST, TRUNCATE, ZERO_EXTEND -> (a, b, c) -> a & mask;
      case SIGN_EXTEND -> (a, b, c) -> signed(a, width) & mask;
      case SIGN_EXTEND_INREG -> {
        int narrow = apply.operands().get(1).type().bits();
        yield (a, b, c) -> signed(a, narrow) & mask;
      }
      case BUILD_PAIR -> (a, b, c) -> (a | (b << width)) & mask;
      case EXTRACT_ELEMENT -> {
        int half = apply.type().bits();
        yield 2 * half == width ? (a, b, c) -> isBelow(b, 2) ? (a >>> (b * half)) & mask : 0 : null;
      }
      case SELECT -> (a, b, c) -> a != 0 ? b : c;
      case SETCC -> comparison(Kernels.condition(apply), width);
      default -> null;
    };
  }

  private static @Nullable Kernel comparison(@Nullable Condition condition, int width) {
    if (condition == null) {
      return null;
    }
    long ifLess = condition.holdsFor(-1) ? 1 : 0;
    long ifEqual = condition.holdsFor(0) ? 1 : 0;
    long ifGreater = condition.holdsFor(1) ? 1 : 0;
    long bias = condition.isSigned() ? 1L << (width - 1) : 0;
    return (a, b, c) -> a == b ? ifEqual : isBelow(a ^ bias, b ^ bias) ? ifLess : ifGreater;
  }

  private static boolean isBelow(long left, long right) {
    return left + Long.MIN_VALUE < right + Long.MIN_VALUE;
  }

  private static long quotient(long dividend, long divisor) {
    return divisor != 0 ? dividend / divisor : dividend < 0 ? 1 : -1;
  }

  private static long productHigh(long a, long b, int width) {
    return funnel(Math.multiplyHigh(a, b), a * b, width, Long.SIZE);
  }

  private static long unsignedProductHigh(long a, long b, int width) {
    long high = Math.multiplyHigh(a, b) + ((a >> 63) & b) + ((b >> 63) & a);
    return funnel(high, a * b, width, Long.SIZE);
  }

  private static int modulo(long amount, int width) {
    return (int) (isBelow(amount, width) ? amount : Long.remainderUnsigned(amount, width));
  }

  private static long funnel(long high, long low, int toTheRight, int width) {
    if (toTheRight == 0 || toTheRight == width) {
      return toTheRight == 0 ? low : high;
    }
    return (high << (width - toTheRight)) | (low >>> toTheRight);
  }

  /** The result has overflowed if the signs allow that, and its sign is not that of {@code a}. */
  private static long saturate(long result, long mayOverflow, long a, int width) {
    long sign = 1L << (width - 1);
    if ((mayOverflow & (result ^ a) & sign) == 0) {
      return result & Bits.mask(width);
    }
    return (a & sign) == 0 ? sign - 1 : sign;
  }
}
