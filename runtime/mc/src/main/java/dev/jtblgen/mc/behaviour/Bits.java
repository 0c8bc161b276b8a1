package dev.jtblgen.mc.behaviour;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.List;

/**
 * Expands the helpers of {@code Behaviour.td} into generic operations, without using wider
 * integers.
 */
final class Bits {
  private Bits() {}

  static Term extracted(Term whole, Term offset, ValueType type) {
    return Terms.resize(Terms.shift(Operation.SRL, whole, offset), type);
  }

  /** {@code whole}, with {@code part} in place of its bits from {@code offset} up. */
  static Term inserted(Term whole, Term part, Term offset, EffectList effects) {
    Term at = effects.share(offset);
    Term ones = Terms.resize(Terms.number(part.type(), -1), whole.type());
    return Terms.binary(
        Operation.OR,
        Terms.binary(Operation.AND, whole, Terms.not(Terms.shift(Operation.SHL, ones, at))),
        Terms.shift(Operation.SHL, Terms.resize(part, whole.type()), at));
  }

  /** The first part is the highest. */
  static Term joined(List<Term> parts) {
    int offset = 0;
    for (Term part : parts) {
      offset += part.type().bits();
    }
    Term whole = Terms.number(ValueType.integer(offset), 0);
    for (Term part : parts) {
      offset -= part.type().bits();
      whole = Terms.placed(whole, part, offset);
    }
    return whole;
  }

  /**
   * The carry of a sum or the borrow of a difference. The operands are two, or three with an i1.
   */
  static Term carry(boolean subtracts, List<Term> operands, EffectList effects) {
    Term carry = carryIn(operands, effects);
    Term left = effects.share(operands.get(0));
    Term right = effects.share(operands.get(1));
    Term low = subtracts ? left : effects.share(result(Operation.ADD, left, right, carry));
    Term high = subtracts ? right : left;
    return Terms.select(
        carry,
        Terms.compare(Condition.SETULE, low, high),
        Terms.compare(Condition.SETULT, low, high));
  }

  static Term overflow(boolean subtracts, List<Term> operands, EffectList effects) {
    Term carry = carryIn(operands, effects);
    Term left = effects.share(operands.get(0));
    Term right = effects.share(operands.get(1));
    Term result =
        effects.share(result(subtracts ? Operation.SUB : Operation.ADD, left, right, carry));
    Term signs =
        Terms.binary(
            Operation.AND,
            Terms.binary(Operation.XOR, left, result),
            Terms.binary(Operation.XOR, right, subtracts ? left : result));
    return Terms.compare(Condition.SETLT, signs, Terms.number(signs.type(), 0));
  }

  private static Term carryIn(List<Term> operands, EffectList effects) {
    return operands.size() > 2 ? effects.share(operands.get(2)) : Terms.number(ValueType.I1, 0);
  }

  private static Term result(Operation operation, Term left, Term right, Term carry) {
    return Terms.binary(
        operation, Terms.binary(operation, left, right), Terms.resize(carry, left.type()));
  }
}
