package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;
import java.math.BigInteger;

/** What the atomic updates store. */
final class AtomicValues {
  private AtomicValues() {}

  static BitValue of(Operation operation, BitValue old, BitValue[] operands) {
    ValueType type = old.type();
    BitValue value = operands[0];
    int order = old.bits().compareTo(value.bits());
    return switch (operation) {
      case ATOMIC_CMP_SWAP -> order == 0 ? operands[1] : old;
      case ATOMIC_SWAP -> value;
      case ATOMIC_LOAD_ADD -> Operation.ADD.evaluate(type, old, value);
      case ATOMIC_LOAD_AND -> Operation.AND.evaluate(type, old, value);
      case ATOMIC_LOAD_FADD -> Operation.FADD.evaluate(type, old, value);
      case ATOMIC_LOAD_MAX -> Operation.SMAX.evaluate(type, old, value);
      case ATOMIC_LOAD_MIN -> Operation.SMIN.evaluate(type, old, value);
      case ATOMIC_LOAD_OR -> Operation.OR.evaluate(type, old, value);
      case ATOMIC_LOAD_SUB -> Operation.SUB.evaluate(type, old, value);
      case ATOMIC_LOAD_UMAX -> Operation.UMAX.evaluate(type, old, value);
      case ATOMIC_LOAD_UMIN -> Operation.UMIN.evaluate(type, old, value);
      case ATOMIC_LOAD_XOR -> Operation.XOR.evaluate(type, old, value);
      case ATOMIC_LOAD_UDEC_WRAP ->
          old.isZero() || order > 0
              ? value
              : new BitValue(type, old.bits().subtract(BigInteger.ONE));
      case ATOMIC_LOAD_UINC_WRAP ->
          new BitValue(type, order >= 0 ? BigInteger.ZERO : old.bits().add(BigInteger.ONE));
      default -> throw new IllegalArgumentException(operation + " is no atomic update");
    };
  }
}
