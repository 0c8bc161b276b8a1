package dev.jtblgen.mc.machine;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.Optional;

/** A routine that computes one operation. Immutable. */
public final class LibraryCall {
  private final String name;
  private final Operation operation;
  private final ValueType result;
  private final List<ValueType> operands;
  private final Optional<Condition> condition;
  private final Optional<Condition> test;

  LibraryCall(
      String name,
      Operation operation,
      ValueType result,
      List<ValueType> operands,
      Optional<Condition> condition,
      Optional<Condition> test) {
    this.name = name;
    this.operation = operation;
    this.result = result;
    this.operands = operands;
    this.condition = condition;
    this.test = test;
  }

  /** Its symbol. */
  public String name() {
    return name;
  }

  /** What it computes. */
  public Operation operation() {
    return operation;
  }

  /** The type of the operation. */
  public ValueType result() {
    return result;
  }

  /** The types of its arguments. */
  public List<ValueType> operands() {
    return operands;
  }

  /** For a comparison, the one that it decides. */
  public Optional<Condition> condition() {
    return condition;
  }

  /** For a comparison, how the routine's result then relates to 0. */
  public Optional<Condition> test() {
    return test;
  }
}
