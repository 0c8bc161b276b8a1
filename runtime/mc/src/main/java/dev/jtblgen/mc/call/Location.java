package dev.jtblgen.mc.call;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.Register;

/** Where an argument is passed. Only jtblgen implements it, and later releases may add kinds. */
public interface Location {
  /** The type in which it travels, which may be wider than its own. */
  ValueType type();

  /** In a register. */
  record InRegister(ValueType type, Register register) implements Location {}

  /** In the argument area. */
  record OnStack(ValueType type, long offset, long bytes) implements Location {}
}
