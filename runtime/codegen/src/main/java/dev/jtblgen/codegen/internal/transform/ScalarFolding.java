package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides which operations on scalar constants are folded; {@link Operation} gives their values.
 * Nothing is folded where targets may differ: if the result is undefined or a NaN, or on subnormal
 * numbers.
 */
final class ScalarFolding {
  private static final int DOUBLE_PRECISION = 53;

  private ScalarFolding() {}

  static @Nullable Constant fold(Instruction instruction, List<Constant> constants) {
    Type type = instruction.type().scalar();
    Operation operation = GenericOperations.of(instruction.opcode());
    if (operation == null) {
      return isCastOfNull(instruction, constants.get(0)) ? Constant.zero(type) : null;
    }
    ValueType resultType = GenericOperations.of(type);
    boolean compares = operation == Operation.SETCC;
    boolean keepsBits = operation == Operation.FNEG;
    BitValue[] operands = new BitValue[constants.size() + (compares ? 1 : 0)];
    for (int at = 0; at < constants.size(); at++) {
      BitValue value = valueOf(constants.get(at));
      if (value == null || (!keepsBits && isSubnormal(constants.get(at)))) {
        return null;
      }
      operands[at] = value;
    }
    if (compares) {
      Condition condition = GenericOperations.of(instruction.predicate());
      if (condition == null) {
        return truth(instruction.predicate() == Predicate.FCMP_TRUE);
      }
      operands[2] = condition.asValue();
    }
    if (resultType == null || !isFolded(operation, resultType, operands)) {
      return null;
    }
    BigInteger bits = operation.evaluate(resultType, operands).bits();
    if (type instanceof Type.Int integer) {
      return new Constant.Int(integer, bits);
    }
    Constant.Floating number = new Constant.Floating((Type.Floating) type, bits);
    return keepsBits || !(isSubnormal(number) || Double.isNaN(number.doubleValue()))
        ? number
        : null;
  }

  static Constant truth(boolean value) {
    return value ? Constant.TRUE : Constant.FALSE;
  }

  /** Null unless the constant is a number of a type that the code generator has. */
  private static @Nullable BitValue valueOf(Constant constant) {
    if (constant instanceof Constant.Int integer) {
      return valueOf(integer);
    }
    ValueType type = GenericOperations.of(constant.type());
    return type != null && constant instanceof Constant.Floating number
        ? new BitValue(type, number.bits())
        : null;
  }

  static BitValue valueOf(Constant.Int integer) {
    return new BitValue(ValueType.integer(integer.type().bits()), integer.value());
  }

  private static boolean isFolded(Operation operation, ValueType type, BitValue[] operands) {
    if (operation.isDivision()) {
      // A quotient that overflows wraps, as a sum does.
      return !operands[1].isZero();
    }
    if (type.isFloat() && type.bits() < Float.SIZE && operands[0].type().isInteger()) {
      // A target may round a long integer twice on its way to so short a float.
      BigInteger integer =
          operation == Operation.SINT_TO_FP ? operands[0].signed() : operands[0].bits();
      return integer.bitLength() <= DOUBLE_PRECISION;
    }
    return operation.isDefined(type, operands);
  }

  /** Only in address space 0 is the null pointer known to be the number 0. */
  private static boolean isCastOfNull(Instruction cast, Constant operand) {
    return cast.is(Opcode.INTTOPTR)
        ? cast.type().scalar().equals(Type.PTR)
            && operand instanceof Constant.Int integer
            && integer.isZero()
        : cast.is(Opcode.PTRTOINT) && operand.equals(Constant.zero(Type.PTR));
  }

  private static boolean isSubnormal(Constant constant) {
    if (!(constant instanceof Constant.Floating number)) {
      return false;
    }
    int length = number.bits().clearBit(number.type().bits() - 1).bitLength();
    return length > 0 && length <= number.type().fractionBits();
  }
}
