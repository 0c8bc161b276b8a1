package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * The values of operations on scalar floats. Each is computed exactly and rounded once, to the
 * nearest with ties to even. Subnormal numbers are kept.
 */
final class FloatValues {
  private FloatValues() {}

  static BigInteger of(Operation operation, ValueType type, BitValue[] operands) {
    BigInteger bits = operands[0].bits();
    int sign = type.bits() - 1;
    return switch (operation) {
      case FABS -> bits.clearBit(sign);
      case FNEG -> bits.flipBit(sign);
      case FCOPYSIGN -> operands[1].signed().signum() < 0 ? bits.setBit(sign) : bits.clearBit(sign);
      case FP_TO_SINT, FP_TO_UINT ->
          IntegerValues.saturate(
              whole(decode(operands[0]), type), type.bits(), operation == Operation.FP_TO_SINT);
      case SETCC ->
          holds(Condition.of(operands[2]), decode(operands[0]), decode(operands[1]))
              ? BigInteger.ONE
              : BigInteger.ZERO;
      default -> {
        FloatEncoding format = new FloatEncoding(type);
        yield format.encode(exact(operation, operands, format.precision()));
      }
    };
  }

  private static ExactFloat exact(Operation operation, BitValue[] operands, int precision) {
    if (operation == Operation.SINT_TO_FP || operation == Operation.UINT_TO_FP) {
      BitValue integer = operands[0];
      return ExactFloat.of(operation == Operation.SINT_TO_FP ? integer.signed() : integer.bits());
    }
    ExactFloat a = decode(operands[0]);
    ExactFloat b = operands.length > 1 ? decode(operands[1]) : a;
    return switch (operation) {
      case FADD -> a.add(b);
      case FSUB -> a.add(b.negate());
      case FMUL -> a.multiply(b);
      case FMA -> a.multiply(b).add(decode(operands[2]));
      case FDIV -> a.divide(b, precision);
      case FREM -> a.remainder(b);
      case FSQRT -> a.squareRoot(precision);
      case FCEIL -> a.round(0, RoundingMode.CEILING);
      case FFLOOR -> a.round(0, RoundingMode.FLOOR);
      case FRINT -> a.round(0, RoundingMode.HALF_EVEN);
      case FROUND -> a.round(0, RoundingMode.HALF_UP);
      case FTRUNC -> a.round(0, RoundingMode.DOWN);
      case FMAXIMUM -> (a.isNaN() || b.isNaN()) ? ExactFloat.NAN : isBelow(a, b) ? b : a;
      case FMINIMUM -> (a.isNaN() || b.isNaN()) ? ExactFloat.NAN : isBelow(a, b) ? a : b;
      case FMAXNUM -> (a.isNaN() || (!b.isNaN() && isBelow(a, b))) ? b : a;
      case FMINNUM -> (a.isNaN() || (!b.isNaN() && isBelow(b, a))) ? b : a;
      case FP_EXTEND, FP_ROUND -> a;
      default -> throw new IllegalArgumentException(operation + " gives no float");
    };
  }

  static boolean isDefined(Operation operation, ValueType type, BitValue[] operands) {
    if (operation == Operation.FP_TO_SINT || operation == Operation.FP_TO_UINT) {
      ExactFloat number = decode(operands[0]);
      return !number.isNaN() && whole(number, type).equals(of(operation, type, operands));
    }
    return operation != Operation.SETCC
        || !Condition.of(operands[2]).isPlain()
        || !(decode(operands[0]).isNaN() || decode(operands[1]).isNaN());
  }

  /**
   * Whether a machine may give {@code result} in place of {@code usual}, which {@link #of} gave.
   */
  static boolean isAllowedInstead(
      BitValue result, BitValue usual, Operation operation, BitValue[] operands) {
    boolean onlySetsSign =
        operation == Operation.FABS
            || operation == Operation.FNEG
            || operation == Operation.FCOPYSIGN;
    if (onlySetsSign || !result.type().isFloat()) {
      return false;
    }
    boolean mayBeNaN = decode(usual).isNaN();
    if (operation == Operation.FMAXNUM || operation == Operation.FMINNUM) {
      if (decode(operands[0]).isZero() && decode(operands[1]).isZero()) {
        return result.equals(operands[0]) || result.equals(operands[1]);
      }
      FloatEncoding format = new FloatEncoding(result.type());
      mayBeNaN |= format.isSignaling(operands[0].bits()) || format.isSignaling(operands[1].bits());
    }
    return mayBeNaN && decode(result).isNaN();
  }

  private static ExactFloat decode(BitValue value) {
    return new FloatEncoding(value.type()).decode(value.bits());
  }

  /** The integer part. An infinity gives a number beyond the range of {@code type}. */
  private static BigInteger whole(ExactFloat number, ValueType type) {
    return number.isNaN()
        ? BigInteger.ZERO
        : number.inUnitsOf(number.isInfinite() ? -type.bits() : 0);
  }

  private static boolean holds(Condition condition, ExactFloat a, ExactFloat b) {
    return (a.isNaN() || b.isNaN())
        ? (condition.outcomes() & Condition.UNORDERED) != 0
        : condition.holdsFor(a.order(b));
  }

  /** Here -0 is below 0. */
  private static boolean isBelow(ExactFloat a, ExactFloat b) {
    return a.isNegative() == b.isNegative() ? a.order(b) < 0 : a.isNegative();
  }
}
