package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.util.EnumSet;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads integer arithmetic and addresses as {@link Sum}s. */
record Sums(DataLayout layout) {
  private static final int MOST_TERMS = 8;
  private static final int MOST_FACTORS = 3;
  private static final int DEEPEST = 4;
  private static final Set<Opcode> ARITHMETIC =
      EnumSet.of(
          Opcode.ADD,
          Opcode.GETELEMENTPTR,
          Opcode.MUL,
          Opcode.OR,
          Opcode.SHL,
          Opcode.SUB,
          Opcode.XOR);

  /** The integer in which a value is computed; null if there is none that a long holds. */
  Type.@Nullable Int typeOf(Value value) {
    Type type =
        value.type() instanceof Type.Pointer pointer
                && layout.isPlainPointer(pointer.addressSpace())
            ? layout.pointerInteger(pointer.addressSpace())
            : value.type();
    return type instanceof Type.Int integer && integer.bits() > 1 && integer.bits() <= Long.SIZE
        ? integer
        : null;
  }

  /** Whether this is a {@code getelementptr} with an index that is no constant. */
  static boolean isIndexing(Instruction instruction) {
    if (instruction.is(Opcode.GETELEMENTPTR)) {
      for (int at = 1; at < instruction.operandCount(); at++) {
        if (!(instruction.operand(at) instanceof Constant)) {
          return true;
        }
      }
    }
    return false;
  }

  /** What a {@code getelementptr} of constants adds to its base. */
  OptionalLong offsetOf(Instruction step) {
    return step.is(Opcode.GETELEMENTPTR) && step.type() instanceof Type.Pointer && !isIndexing(step)
        ? layout.constantOffset(step.elementType(), step.operands().subList(1, step.operandCount()))
        : OptionalLong.empty();
  }

  /** A value as another plus a constant, which may be zero. */
  Sum peeled(Type.Int type, Value value) {
    Value rest = value;
    long constant = 0;
    for (int depth = 0; depth < DEEPEST && rest instanceof Instruction step; depth++) {
      OptionalLong added = addedBy(step, type);
      if (added.isEmpty()) {
        break;
      }
      constant += added.getAsLong();
      rest = step.operand(0);
    }
    return Sum.of(type, rest).plus(constant);
  }

  /** The constant by which an instruction differs from its first operand. */
  private OptionalLong addedBy(Instruction step, Type.Int type) {
    if (!ARITHMETIC.contains(step.opcode()) || typeOf(step) == null) {
      return OptionalLong.empty();
    }
    OptionalLong offset = offsetOf(step);
    if (offset.isPresent()) {
      return offset;
    }
    Sum sum = of(step, each -> Sum.of(type, each), Constant.Int.class::isInstance);
    return sum != null && sum.withoutConstant().equals(Sum.of(type, step.operand(0)))
        ? OptionalLong.of(sum.constant())
        : OptionalLong.empty();
  }

  /**
   * What an instruction computes; null if that is no sum, or a long one.
   *
   * @param operands gives the sum for an operand, or null
   * @param isFactor says by which values a sum may be multiplied
   */
  @Nullable Sum of(
      Instruction step, Function<Value, @Nullable Sum> operands, Predicate<Value> isFactor) {
    Type.Int type = ARITHMETIC.contains(step.opcode()) ? typeOf(step) : null;
    if (type == null) {
      return null;
    }
    Sum sum =
        switch (step.opcode()) {
          case ADD, SUB, OR -> added(step, operands);
          case MUL -> {
            int side = isFactor.test(step.operand(1)) ? 1 : 0;
            Sum other = operands.apply(step.operand(1 - side));
            yield other != null && isFactor.test(step.operand(side))
                ? other.times(step.operand(side))
                : null;
          }
          case SHL -> {
            Sum shifted = operands.apply(step.operand(0));
            yield shifted != null
                    && step.operand(1) instanceof Constant.Int amount
                    && Long.compareUnsigned(amount.unsignedLong(), type.bits()) < 0
                ? shifted.times(1L << amount.unsignedLong())
                : null;
          }
          case XOR -> {
            Sum negated = operands.apply(step.operand(0));
            yield negated != null
                    && step.operand(1) instanceof Constant.Int mask
                    && mask.isAllOnes()
                ? negated.times(-1).plus(-1)
                : null;
          }
          case GETELEMENTPTR -> address(step, type, operands);
          default -> null;
        };
    return sum == null
            || sum.terms().size() > MOST_TERMS
            || sum.terms().keySet().stream().anyMatch(each -> each.size() > MOST_FACTORS)
        ? null
        : sum;
  }

  private static @Nullable Sum added(Instruction step, Function<Value, @Nullable Sum> operands) {
    if (step.is(Opcode.OR) && !step.has(Flag.DISJOINT)) {
      return null;
    }
    Sum left = operands.apply(step.operand(0));
    Sum right = operands.apply(step.operand(1));
    if (left == null || right == null) {
      return null;
    }
    return step.is(Opcode.SUB) ? left.minus(right) : left.plus(right);
  }

  private @Nullable Sum address(
      Instruction step, Type.Int type, Function<Value, @Nullable Sum> operands) {
    Sum sum = operands.apply(step.operand(0));
    Type element = step.elementType();
    for (int at = 1; at < step.operandCount() && sum != null; at++) {
      Value index = step.operand(at);
      if (at > 1 && element instanceof Type.Struct) {
        long field = ((Constant.Int) index).unsignedLong();
        sum = sum.plus(layout.offset(element, field));
        element = Types.member(element, field);
        continue;
      }
      element = at == 1 ? element : Types.member(element, 0);
      Sum count = null;
      if (index instanceof Constant.Int) {
        count = Sum.of(type, index);
      } else if (index.type().equals(type)) {
        count = operands.apply(index);
      }
      sum = count == null ? null : sum.plus(count.times(layout.allocationSize(element)));
    }
    return sum;
  }
}
