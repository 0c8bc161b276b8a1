package dev.jtblgen.codegen.internal.graph;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A place that is assigned more than once: it stands for a phi, or for a flag of control flow. */
public final class Variable {
  private final ValueType type;
  private final List<Variable> parts = new ArrayList<>();

  private final @Nullable Register register;

  public Variable(ValueType type) {
    this(type, null);
  }

  private Variable(ValueType type, @Nullable Register register) {
    this.type = type;
    this.register = register;
  }

  /**
   * One of the target's registers. What is written to it lasts until the next call of the block, or
   * if there is none, until the function returns. Read it straight after the entry or the call.
   */
  public static Variable in(ValueType type, Register register) {
    return new Variable(type, register);
  }

  public Optional<Register> register() {
    return Optional.ofNullable(register);
  }

  public ValueType type() {
    return type;
  }

  /** One of the variables that hold this one, if no register can. Parts are asked for in order. */
  public Variable part(int index, ValueType partType) {
    if (register != null && index > 0) {
      throw new IllegalStateException(type + " does not fit in " + register.name());
    }
    if (index == parts.size()) {
      parts.add(new Variable(partType, register));
    }
    return parts.get(index);
  }
}
