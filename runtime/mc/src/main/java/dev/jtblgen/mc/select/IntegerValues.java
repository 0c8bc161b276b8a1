package dev.jtblgen.mc.select;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.jtblgen.mc.ValueType;
import java.math.BigInteger;

/**
 * The values of operations on scalar integers. Where a result is undefined, the value is the one
 * that SMT-LIB gives, so that a solver agrees.
 */
final class IntegerValues {
  private IntegerValues() {}

  /** The result, before it is cut to the width of {@code type}. */
  static BigInteger of(Operation operation, ValueType type, BitValue[] operands) {
    BitValue left = operands[0];
    BitValue right = operands[Math.min(1, operands.length - 1)];
    BigInteger a = left.bits();
    BigInteger b = right.bits();
    int width = left.type().bits();
    return switch (operation) {
      case ADD -> a.add(b);
      case SUB -> a.subtract(b);
      case MUL -> a.multiply(b);
      case MULHS -> left.signed().multiply(right.signed()).shiftRight(width);
      case MULHU -> a.multiply(b).shiftRight(width);
      case SDIV ->
          right.isZero()
              ? BigInteger.valueOf(left.signed().signum() < 0 ? 1 : -1)
              : left.signed().divide(right.signed());
      case SREM -> right.isZero() ? a : left.signed().remainder(right.signed());
      case UDIV -> right.isZero() ? ONE.negate() : a.divide(b);
      case UREM -> right.isZero() ? a : a.remainder(b);
      case AND -> a.and(b);
      case OR -> a.or(b);
      case XOR -> a.xor(b);
      case SHL -> a.shiftLeft(atMost(width, b));
      case SRA -> left.signed().shiftRight(atMost(width, b));
      case SRL -> a.shiftRight(atMost(width, b));
      case ROTL -> funnel(left, left, width - modulo(width, b));
      case ROTR -> funnel(left, left, modulo(width, b));
      case FSHL -> funnel(left, right, width - modulo(width, operands[2].bits()));
      case FSHR -> funnel(left, right, modulo(width, operands[2].bits()));
      case SMAX -> left.signed().max(right.signed());
      case SMIN -> left.signed().min(right.signed());
      case UMAX -> a.max(b);
      case UMIN -> a.min(b);
      case SADDSAT -> saturate(left.signed().add(right.signed()), width, true);
      case SSUBSAT -> saturate(left.signed().subtract(right.signed()), width, true);
      case UADDSAT -> saturate(a.add(b), width, false);
      case USUBSAT -> saturate(a.subtract(b), width, false);
      case ABS -> left.signed().abs();
      case BITREVERSE -> reverse(left, 1);
      case BSWAP -> reverse(left, Byte.SIZE);
      case CTLZ -> BigInteger.valueOf((long) width - a.bitLength());
      case CTPOP -> BigInteger.valueOf(a.bitCount());
      case CTTZ -> BigInteger.valueOf(left.isZero() ? width : a.getLowestSetBit());
      case ANY_EXTEND, TRUNCATE, ZERO_EXTEND -> a;
      case SIGN_EXTEND -> left.signed();
      case SIGN_EXTEND_INREG -> new BitValue(right.type(), a).signed();
      case SETCC -> holds(Condition.of(operands[2]), left, right) ? ONE : ZERO;
      case BRANCHING_SELECT, SELECT, VSELECT -> left.isZero() ? operands[2].bits() : b;
      default -> throw new IllegalArgumentException(operation + " gives no " + type);
    };
  }

  static boolean isDefined(Operation operation, BitValue[] operands) {
    int width = operands[0].type().bits();
    if (operation.isShift()) {
      return atMost(width, operands[1].bits()) < width;
    }
    if (!operation.isDivision()) {
      return true;
    }
    boolean overflows =
        (operation == Operation.SDIV || operation == Operation.SREM)
            && isOneOf(Traits.LEAST, operands[0])
            && isOneOf(Traits.ALL_ONES, operands[1]);
    return !operands[1].isZero() && !overflows;
  }

  /** Whether a scalar is one of the numbers of {@link Traits} that {@code numbers} has. */
  static boolean isOneOf(int numbers, BitValue value) {
    int width = value.type().bits();
    int ones = value.bits().bitCount();
    int length = value.bits().bitLength();
    int found =
        (ones == 0 ? Traits.ZERO : 0)
            | (length == 1 ? Traits.ONE : 0)
            | (ones == width ? Traits.ALL_ONES : 0)
            | (ones == 1 && length == width ? Traits.LEAST : 0)
            | (ones == width - 1 && length == ones ? Traits.GREATEST : 0);
    return (numbers & found) != 0;
  }

  /** The number nearest to {@code value} that has {@code width} bits. */
  static BigInteger saturate(BigInteger value, int width, boolean isSigned) {
    BigInteger beyond = ONE.shiftLeft(isSigned ? width - 1 : width);
    return value.max(isSigned ? beyond.negate() : ZERO).min(beyond.subtract(ONE));
  }

  private static boolean holds(Condition condition, BitValue left, BitValue right) {
    return condition.holdsFor(
        condition.isSigned()
            ? left.signed().compareTo(right.signed())
            : left.bits().compareTo(right.bits()));
  }

  private static int atMost(int width, BigInteger amount) {
    return amount.bitLength() < Integer.SIZE ? Math.min(width, amount.intValue()) : width;
  }

  private static int modulo(int width, BigInteger amount) {
    return amount.mod(BigInteger.valueOf(width)).intValue();
  }

  private static BigInteger funnel(BitValue high, BitValue low, int toTheRight) {
    return high.bits().shiftLeft(low.type().bits()).or(low.bits()).shiftRight(toTheRight);
  }

  /** The groups of {@code size} bits in the opposite order. */
  private static BigInteger reverse(BitValue value, int size) {
    BigInteger mask = BigInteger.valueOf((1L << size) - 1);
    BigInteger result = ZERO;
    for (int at = 0; at < value.type().bits(); at += size) {
      result = result.shiftLeft(size).or(value.bits().shiftRight(at).and(mask));
    }
    return result;
  }
}
