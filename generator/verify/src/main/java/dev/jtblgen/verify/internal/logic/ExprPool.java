package dev.jtblgen.verify.internal.logic;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes expressions, folds their constants and shares those that are equal. For one thread. */
public final class ExprPool {
  private record Key(Expr.Head head, ValueType type, List<Expr> operands) {}

  private final Map<Key, Expr> made = new HashMap<>();
  private int freshCount;

  public Expr constant(BitValue value) {
    return intern(new Expr.Constant(value), value.type(), List.of());
  }

  public Expr constant(ValueType type, long number) {
    return constant(BitValue.of(type, number));
  }

  public Expr truth(boolean value) {
    return constant(ValueType.I1, value ? 1 : 0);
  }

  public Expr variable(String name, ValueType type) {
    return intern(new Expr.Variable(name), type, List.of());
  }

  /** A variable that is unlike any other. */
  public Expr fresh(ValueType type) {
    return variable("#" + freshCount++, type);
  }

  Expr initialByte(int space, Expr address) {
    return intern(new Expr.InitialByte(space), ValueType.I8, List.of(address));
  }

  /** Whether an {@code i64} is one of some numbers. */
  public Expr member(Expr number, NumberSet numbers) {
    return number
        .constant()
        .map(value -> truth(numbers.contains(value.bits().longValue())))
        .orElseGet(() -> intern(new Expr.Member(numbers), ValueType.I1, List.of(number)));
  }

  public Expr all(List<Expr> truths) {
    return truths.stream().reduce(truth(true), Expr::and);
  }

  /** An integer that has these parts side by side, the first lowest. */
  public Expr join(List<Expr> parts) {
    int width = parts.stream().mapToInt(Expr::width).sum();
    return apply(Operation.BUILD_PAIR, ValueType.integer(width), parts);
  }

  public Expr apply(Operation operation, ValueType type, Expr... operands) {
    return apply(operation, type, List.of(operands));
  }

  /** Any operation that {@linkplain Operation#hasValue has a value}, with its operands as there. */
  public Expr apply(Operation operation, ValueType type, List<Expr> operands) {
    if (operands.stream().allMatch(each -> each.head() instanceof Expr.Constant)) {
      BitValue[] values =
          operands.stream().map(each -> each.constant().orElseThrow()).toArray(BitValue[]::new);
      return constant(operation.evaluate(type, values));
    }
    Expr lowered = Lowering.of(operation, type, operands);
    if (lowered != null) {
      return lowered;
    }
    List<Expr> ordered = operation.isCommutative() ? inOrder(operands) : List.copyOf(operands);
    Expr simpler = Simplifier.of(operation, type, ordered);
    return simpler != null ? simpler : intern(new Expr.Apply(operation), type, ordered);
  }

  /** A constant goes second, and otherwise the older operand goes first. */
  private static List<Expr> inOrder(List<Expr> operands) {
    Expr left = operands.get(0);
    Expr right = operands.get(1);
    List<Expr> ordered = new ArrayList<>(operands);
    if (right.constant().isEmpty() && (left.constant().isPresent() || left.id() > right.id())) {
      ordered.set(0, right);
      ordered.set(1, left);
    }
    return List.copyOf(ordered);
  }

  private Expr intern(Expr.Head head, ValueType type, List<Expr> operands) {
    return made.computeIfAbsent(
        new Key(head, type, operands), key -> new Expr(this, made.size(), head, type, operands));
  }
}
