package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes operations on scalar constants. Each method gives null where the result is undefined, or
 * where targets may differ: on a NaN result, and on subnormal numbers.
 */
final class ScalarFolding {
  private ScalarFolding() {}

  static @Nullable Constant fold(Instruction operation, List<Constant> operands) {
    Opcode opcode = operation.opcode();
    Type type = operation.type().scalar();
    Constant first = operands.get(0);
    if (opcode.isCast()) {
      return first instanceof Constant.Floating number
          ? fromFloat(opcode, number, type)
          : fromInteger(opcode, first, type);
    }
    if (opcode == Opcode.FNEG && first instanceof Constant.Floating number && isIeee(type)) {
      return new Constant.Floating(number.type(), number.bits().flipBit(number.type().bits() - 1));
    }
    Constant second = operands.get(operands.size() - 1);
    if (first instanceof Constant.Int left && second instanceof Constant.Int right) {
      if (opcode == Opcode.ICMP) {
        return truth(compare(operation.predicate(), left, right));
      }
      BigInteger result = integers(opcode, left, right);
      return result == null ? null : new Constant.Int(left.type(), result);
    }
    if (first instanceof Constant.Floating left
        && second instanceof Constant.Floating right
        && isPortable(left)
        && isPortable(right)) {
      return opcode == Opcode.FCMP
          ? truth(compare(operation.predicate(), left.doubleValue(), right.doubleValue()))
          : rounded(type, floats(opcode, left.doubleValue(), right.doubleValue()));
    }
    return null;
  }

  static Constant truth(boolean value) {
    return value ? Constant.TRUE : Constant.FALSE;
  }

  private static @Nullable BigInteger integers(
      Opcode opcode, Constant.Int left, Constant.Int right) {
    BigInteger a = left.value();
    BigInteger b = right.value();
    boolean shifts = b.compareTo(BigInteger.valueOf(left.type().bits())) < 0;
    boolean divides = !right.isZero();
    return switch (opcode) {
      case ADD -> a.add(b);
      case SUB -> a.subtract(b);
      case MUL -> a.multiply(b);
      case AND -> a.and(b);
      case OR -> a.or(b);
      case XOR -> a.xor(b);
      case SHL -> shifts ? a.shiftLeft(b.intValue()) : null;
      case LSHR -> shifts ? a.shiftRight(b.intValue()) : null;
      case ASHR -> shifts ? left.signed().shiftRight(b.intValue()) : null;
      case UDIV -> divides ? a.divide(b) : null;
      case UREM -> divides ? a.remainder(b) : null;
      case SDIV -> divides ? left.signed().divide(right.signed()) : null;
      case SREM -> divides ? left.signed().remainder(right.signed()) : null;
      default -> null;
    };
  }

  private static boolean compare(Predicate predicate, Constant.Int left, Constant.Int right) {
    return holds(
        predicate,
        predicate.isSigned()
            ? left.signed().compareTo(right.signed())
            : left.value().compareTo(right.value()));
  }

  /** Whether an integer predicate holds for operands that compare with this sign. */
  static boolean holds(Predicate predicate, int order) {
    return switch (predicate) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case UGT, SGT -> order > 0;
      case UGE, SGE -> order >= 0;
      case ULT, SLT -> order < 0;
      default -> order <= 0;
    };
  }

  private static boolean compare(Predicate predicate, double a, double b) {
    return switch (predicate) {
      case FCMP_FALSE -> false;
      case FCMP_OEQ -> a == b;
      case FCMP_OGT -> a > b;
      case FCMP_OGE -> a >= b;
      case FCMP_OLT -> a < b;
      case FCMP_OLE -> a <= b;
      case FCMP_ONE -> a < b || a > b;
      case FCMP_ORD -> !Double.isNaN(a) && !Double.isNaN(b);
      default -> !compare(predicate.inverse(), a, b);
    };
  }

  /** A double has over twice the digits of the narrower formats, so rounding twice is harmless. */
  private static double floats(Opcode opcode, double a, double b) {
    return switch (opcode) {
      case FADD -> a + b;
      case FSUB -> a - b;
      case FMUL -> a * b;
      case FDIV -> a / b;
      case FREM -> a % b;
      default -> Double.NaN;
    };
  }

  private static @Nullable Constant fromInteger(Opcode opcode, Constant operand, Type type) {
    // Only in address space 0 is the null pointer known to be the number 0.
    if (opcode == Opcode.PTRTOINT && operand.equals(Constant.zero(Type.PTR))) {
      return Constant.zero(type);
    }
    if (!(operand instanceof Constant.Int integer)) {
      return null;
    }
    boolean signed = opcode == Opcode.SEXT || opcode == Opcode.SITOFP;
    BigInteger value = signed ? integer.signed() : integer.value();
    return switch (opcode) {
      case TRUNC, ZEXT, SEXT -> new Constant.Int((Type.Int) type, value);
      case INTTOPTR -> integer.isZero() && type.equals(Type.PTR) ? Constant.zero(type) : null;
      case UITOFP, SITOFP -> {
        if (type == Type.FLOAT) {
          yield Constant.Floating.of(value.floatValue());
        }
        yield type == Type.DOUBLE || value.bitLength() <= 53
            ? rounded(type, value.doubleValue())
            : null;
      }
      default -> null;
    };
  }

  private static @Nullable Constant fromFloat(Opcode opcode, Constant.Floating number, Type type) {
    if (!isPortable(number)) {
      return null;
    }
    double value = number.doubleValue();
    if (!(type instanceof Type.Int integer)) {
      return rounded(type, value);
    }
    if (!Double.isFinite(value)) {
      return null;
    }
    BigInteger whole = new BigDecimal(value).toBigInteger();
    Constant.Int result = new Constant.Int(integer, whole);
    return whole.equals(opcode == Opcode.FPTOSI ? result.signed() : result.value()) ? result : null;
  }

  private static @Nullable Constant rounded(Type type, double value) {
    if (!isIeee(type) || Double.isNaN(value)) {
      return null;
    }
    Constant.Floating result = Constant.Floating.of((Type.Floating) type, value);
    return isPortable(result) ? result : null;
  }

  private static boolean isIeee(Type type) {
    return type instanceof Type.Floating floating && floating.bits() <= Long.SIZE;
  }

  private static boolean isPortable(Constant.Floating number) {
    int length = number.bits().clearBit(number.type().bits() - 1).bitLength();
    return isIeee(number.type()) && (length == 0 || length > number.type().fractionBits());
  }
}
