package dev.jtblgen.mc.behaviour;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds terms, and folds what is constant in them. */
final class Terms {
  static final Term TRUE = number(ValueType.I1, 1);

  private Terms() {}

  /** A number in every lane of a type. For a float it is the value, not the bits. */
  static Term number(ValueType type, long value) {
    if (type.isVector()) {
      return apply(Operation.SPLAT_VECTOR, type, number(type.element(), value));
    }
    return type.isFloat()
        ? apply(Operation.SINT_TO_FP, type, number(ValueType.I64, value))
        : new Term.Constant(BitValue.of(type, value));
  }

  /** The bits of a term, or null if they are not known. */
  static @Nullable BitValue known(Term term) {
    return term instanceof Term.Constant constant ? constant.value() : null;
  }

  /** Whether no effect can change the term's value, and using the term twice costs nothing. */
  static boolean isSettled(Term term) {
    return term instanceof Term.Constant
        || term instanceof Term.Local
        || term instanceof Term.Unknown;
  }

  /** Whether evaluating the term touches memory, which may fault or reach a device. */
  static boolean loads(Term term) {
    if (term instanceof Term.Apply apply) {
      for (Term operand : apply.operands()) {
        if (loads(operand)) {
          return true;
        }
      }
    }
    return term instanceof Term.Load;
  }

  /** An operation whose result has the type of its operands. */
  static Term binary(Operation operation, Term left, Term right) {
    return apply(operation, left.type(), left, right);
  }

  static Term binary(Operation operation, Term left, long right) {
    return binary(operation, left, number(left.type(), right));
  }

  static Term not(Term value) {
    return binary(Operation.XOR, value, -1);
  }

  static Term apply(Operation operation, ValueType type, Term... operands) {
    BitValue[] values = new BitValue[operands.length];
    int count = 0;
    for (Term operand : operands) {
      if (operand instanceof Term.Constant constant) {
        values[count++] = constant.value();
      }
    }
    if (count == operands.length) {
      return new Term.Constant(operation.evaluate(type, values));
    }
    if (operands.length == 2 && count == 1) {
      if (operands[1] instanceof Term.Constant) {
        if (operation.isIdentity(values[0])) {
          return operands[0];
        }
        if (operation.isAbsorbing(values[0]) && !loads(operands[0])) {
          return operands[1];
        }
      } else if (operation.isCommutative() && type.isInteger()) {
        return apply(operation, type, operands[1], operands[0]);
      }
    }
    return new Term.Apply(operation, type, List.of(operands));
  }

  static Term select(Term condition, Term yes, Term no) {
    BitValue known = known(condition);
    if (known != null) {
      return known.isZero() ? no : yes;
    }
    return apply(Operation.SELECT, yes.type(), condition, yes, no);
  }

  static Term compare(Condition condition, Term left, Term right) {
    return apply(
        Operation.SETCC, ValueType.I1, left, right, new Term.Constant(condition.asValue()));
  }

  static Term equal(Term left, long right) {
    return compare(Condition.SETEQ, left, number(left.type(), right));
  }

  /** Whether an integer is not 0. */
  static Term truth(Term value) {
    if (value.type().bits() == 1) {
      return value;
    }
    return is(value, Operation.ZERO_EXTEND)
        ? truth(first(value))
        : compare(Condition.SETNE, value, number(value.type(), 0));
  }

  /** An integer, cut or extended with zeros. */
  static Term resize(Term value, ValueType type) {
    if (value.type().equals(type)) {
      return value;
    }
    boolean narrows = type.bits() < value.type().bits();
    if (is(value, Operation.ZERO_EXTEND) || (narrows && is(value, Operation.TRUNCATE))) {
      return resize(first(value), type);
    }
    return apply(narrows ? Operation.TRUNCATE : Operation.ZERO_EXTEND, type, value);
  }

  /** The same bits as another type. */
  static Term cast(Term value, ValueType type) {
    if (value.type().equals(type)) {
      return value;
    }
    return is(value, Operation.BITCAST)
        ? cast(first(value), type)
        : apply(Operation.BITCAST, type, value);
  }

  static Term asInteger(Term value) {
    return cast(value, ValueType.integer(value.type().bits()));
  }

  /** The low bits of an integer as any type. */
  static Term lowBits(Term value, ValueType type) {
    return cast(resize(value, ValueType.integer(type.bits())), type);
  }

  /** A shift or a rotation by an amount of any width. */
  static Term shift(Operation operation, Term value, Term amount) {
    ValueType type = value.type();
    Term within = amount;
    if (amount.type().bits() > type.bits()) {
      within = binary(operation.isShift() ? Operation.UMIN : Operation.UREM, amount, type.bits());
    }
    return apply(operation, type, value, resize(within, type));
  }

  static Term field(Term whole, int offset, int bits) {
    return resize(binary(Operation.SRL, whole, offset), ValueType.integer(bits));
  }

  /**
   * Inserts {@code part} into {@code whole} at {@code offset}, where the bits of {@code whole} must
   * be 0.
   */
  static Term placed(Term whole, Term part, int offset) {
    return binary(Operation.OR, whole, binary(Operation.SHL, resize(part, whole.type()), offset));
  }

  private static boolean is(Term term, Operation operation) {
    return term instanceof Term.Apply apply && apply.operation() == operation;
  }

  private static Term first(Term term) {
    return ((Term.Apply) term).operands().get(0);
  }
}
