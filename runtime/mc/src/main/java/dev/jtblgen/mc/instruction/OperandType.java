package dev.jtblgen.mc.instruction;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.RegisterClass;

/** What may stand in one operand of an instruction. */
public sealed interface OperandType {
  /** A register of one class. */
  record InRegister(RegisterClass registerClass) implements OperandType {}

  /** A register of one class, or a constant in its place. */
  record RegisterOrImmediate(RegisterClass registerClass) implements OperandType {}

  /** A register of whichever class holds the value, as {@code ptr_rc} is. */
  record AnyRegister() implements OperandType {}

  /** A constant, symbol or label, described by the {@code Operand} record {@code name}. */
  record Immediate(String name, ValueType type) implements OperandType {}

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
    return new Immediate(name, type);
  }
}
