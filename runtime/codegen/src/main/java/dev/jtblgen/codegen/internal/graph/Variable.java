package dev.jtblgen.codegen.internal.graph;

import dev.jtblgen.mc.ValueType;
import java.util.ArrayList;
import java.util.List;

/** A place that is assigned more than once: it stands for a phi, or for a flag of control flow. */
public final class Variable {
  private final ValueType type;
  private final List<Variable> parts = new ArrayList<>();

  public Variable(ValueType type) {
    this.type = type;
  }

  public ValueType type() {
    return type;
  }

  /** One of the variables that hold this one, if no register can. Parts are asked for in order. */
  public Variable part(int index, ValueType partType) {
    if (index == parts.size()) {
      parts.add(new Variable(partType));
    }
    return parts.get(index);
  }
}
