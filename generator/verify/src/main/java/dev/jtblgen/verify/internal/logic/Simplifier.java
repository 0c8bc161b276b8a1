package dev.jtblgen.verify.internal.logic;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.BITCAST;
import static dev.jtblgen.mc.select.Operation.BUILD_PAIR;
import static dev.jtblgen.mc.select.Operation.SIGN_EXTEND;
import static dev.jtblgen.mc.select.Operation.SRL;
import static dev.jtblgen.mc.select.Operation.TRUNCATE;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The few identities that undo a round trip through registers or memory. With them the two sides of
 * most rules become the same expression, and the solver need not be asked.
 */
final class Simplifier {
  private Simplifier() {}

  /** A simpler expression with the same value, or null. */
  static @Nullable Expr of(Operation operation, ValueType type, List<Expr> operands) {
    Expr first = operands.get(0);
    return switch (operation) {
      case BITCAST ->
          first.type().equals(type) ? first : first.is(BITCAST) ? first.operand(0).as(type) : null;
      case ZERO_EXTEND, SIGN_EXTEND ->
          first.is(operation) || first.is(ZERO_EXTEND)
              ? first.pool().apply(((Expr.Apply) first.head()).operation(), type, first.operands())
              : null;
      case TRUNCATE -> truncated(first, type.bits());
      case BUILD_PAIR -> joined(operands, type);
      case SELECT -> selected(first, operands.get(1), operands.get(2));
      case SETCC -> first.type().isInteger() ? compared(first, operands.get(1), operands) : null;
      default -> operands.size() == 2 ? binary(operation, first, operands.get(1)) : null;
    };
  }

  private static @Nullable Expr binary(Operation operation, Expr left, Expr right) {
    BitValue number = right.constant().orElse(null);
    if (number == null) {
      boolean isSame = left.equals(right);
      if (isSame && operation.isIdempotent()) {
        return left;
      }
      return isSame && operation.cancelsItself() ? left.like(0) : null;
    }
    if (operation.isIdentity(number)) {
      return left;
    }
    if (operation.isAbsorbing(number)) {
      return right;
    }
    if (operation == Operation.SUB) {
      return left.apply(ADD, right.negated());
    }
    return operation.isAssociative() && left.is(operation) && left.operand(1).constant().isPresent()
        ? left.operand(0).apply(operation, left.operand(1).apply(operation, right))
        : null;
  }

  private static @Nullable Expr truncated(Expr whole, int width) {
    if (whole.is(TRUNCATE) || whole.is(ZERO_EXTEND)) {
      return whole.operand(0).unsigned(width);
    }
    if (whole.is(SIGN_EXTEND)) {
      return whole.operand(0).signed(width);
    }
    Slice slice = Slice.of(whole);
    if (slice.whole.is(BUILD_PAIR)) {
      int offset = 0;
      for (Expr part : slice.whole.operands()) {
        if (offset <= slice.lowest && slice.lowest + width <= offset + part.width()) {
          return part.slice(slice.lowest - offset, width);
        }
        offset += part.width();
      }
    }
    return null;
  }

  /** Consecutive slices of one value are one slice. */
  private static @Nullable Expr joined(List<Expr> parts, ValueType type) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    if (!parts.stream().allMatch(part -> part.is(TRUNCATE))) {
      return null;
    }
    Slice first = Slice.of(parts.get(0).operand(0));
    int next = first.lowest;
    for (Expr part : parts) {
      if (!Slice.of(part.operand(0)).equals(new Slice(first.whole, next))) {
        return null;
      }
      next += part.width();
    }
    return first.whole.slice(first.lowest, type.bits());
  }

  private static @Nullable Expr selected(Expr condition, Expr ifTrue, Expr ifFalse) {
    if (condition.isTrue() || ifTrue.equals(ifFalse)) {
      return ifTrue;
    }
    return condition.isZero() ? ifFalse : null;
  }

  private static @Nullable Expr compared(Expr left, Expr right, List<Expr> operands) {
    ExprPool pool = left.pool();
    if (left.equals(right)) {
      return pool.apply(Operation.SETCC, ValueType.I1, left.like(0), left.like(0), operands.get(2));
    }
    boolean isEquality = operands.get(2).equals(pool.constant(Condition.SETEQ.asValue()));
    return isEquality && base(left).equals(base(right))
        ? offset(left).isEqualTo(offset(right))
        : null;
  }

  private static Expr base(Expr sum) {
    return offset(sum).isZero() ? sum : sum.operand(0);
  }

  private static Expr offset(Expr sum) {
    return sum.is(ADD) && sum.operand(1).constant().isPresent() ? sum.operand(1) : sum.like(0);
  }

  /** The bits of a value from one place up. */
  private record Slice(Expr whole, int lowest) {
    static Slice of(Expr value) {
      BitValue amount = value.is(SRL) ? value.operand(1).constant().orElse(null) : null;
      return amount != null && amount.bits().bitLength() < Short.SIZE
          ? new Slice(value.operand(0), amount.bits().intValue())
          : new Slice(value, 0);
    }
  }
}
