package dev.jtblgen.mc.instruction;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What may stand in one operand of an instruction. Only jtblgen implements it, and later releases
 * may add kinds.
 */
public interface OperandType {
  /** A register of one class. */
  record InRegister(RegisterClass registerClass) implements OperandType {}

  /** A register of one class, or a constant in its place. */
  record RegisterOrImmediate(RegisterClass registerClass) implements OperandType {}

  /** A register of whichever class holds the value, as {@code ptr_rc} is. */
  record AnyRegister() implements OperandType {}

  /**
   * A constant, symbol or label.
   *
   * @param name the {@code Operand} record that describes it
   * @param type its type in patterns
   * @param range the numbers that it takes, if the record says
   */
  record Immediate(String name, ValueType type, Optional<ImmediateRange> range)
      implements OperandType {}

  /** The class that a register in this operand must be of, or null if the operand names none. */
  default @Nullable RegisterClass requiredClass() {
    if (this instanceof InRegister in) {
      return in.registerClass();
    }
    return this instanceof RegisterOrImmediate in ? in.registerClass() : null;
  }

  /** The numbers that this operand takes, or null if it declares none. */
  default @Nullable ImmediateRange declaredRange() {
    return this instanceof Immediate immediate ? immediate.range().orElse(null) : null;
  }

  /** What this operand's mask means, or null if the operand is no list of registers. */
  default @Nullable RegisterList registerList() {
    ImmediateRange range = declaredRange();
    return range == null ? null : range.registerList().orElse(null);
  }

  /** See {@link InRegister}. */
  static OperandType register(RegisterClass registerClass) {
    return new InRegister(registerClass);
  }

  /** See {@link RegisterOrImmediate}. */
  static OperandType registerOrImmediate(RegisterClass registerClass) {
    return new RegisterOrImmediate(registerClass);
  }

  /** See {@link AnyRegister}. */
  static OperandType anyRegister() {
    return new AnyRegister();
  }

  /** See {@link Immediate}. */
  static OperandType immediate(String name, ValueType type) {
    return new Immediate(name, type, Optional.empty());
  }

  /** A {@code RangedImmediate}. */
  static OperandType ranged(String name, ValueType type, long least, long most, long multipleOf) {
    return new Immediate(name, type, Optional.of(ImmediateRange.of(least, most, multipleOf)));
  }

  /** An operand that has formulas. */
  static OperandType encoded(String name, ValueType type, ImmediateRange range) {
    return new Immediate(name, type, Optional.of(range));
  }

  /** A {@code BranchTarget}. */
  static OperandType branchTarget(String name, long least, long most, long multipleOf, int origin) {
    return new Immediate(
        name,
        ValueType.OTHER,
        Optional.of(ImmediateRange.of(least, most, multipleOf).from(origin, 1)));
  }
}
