package dev.jtblgen.verify.internal.logic;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Operation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The values of expressions for one choice of the unknowns, as {@link Operation} gives them. */
public final class Valuation {
  private record Place(int space, BitValue address) {}

  private final Function<Expr, BitValue> unknowns;
  private final Map<Expr, BitValue> values = new HashMap<>();
  private final Map<Place, BitValue> memory = new HashMap<>();

  /** {@code unknowns} is asked once for each variable, and for each byte of memory. */
  public Valuation(Function<Expr, BitValue> unknowns) {
    this.unknowns = unknowns;
  }

  public boolean holds(Expr truth) {
    return !of(truth).isZero();
  }

  public BitValue of(Expr expr) {
    if (expr.head() instanceof Expr.Constant constant) {
      return constant.value();
    }
    BitValue value = values.get(expr);
    if (value == null) {
      value = compute(expr);
      values.put(expr, value);
    }
    return value;
  }

  private BitValue compute(Expr expr) {
    List<Expr> operands = expr.operands();
    if (expr.head() instanceof Expr.Apply apply) {
      BitValue[] arguments = new BitValue[operands.size()];
      for (int at = 0; at < arguments.length; at++) {
        arguments[at] = of(operands.get(at));
      }
      return apply.operation().evaluate(expr.type(), arguments);
    }
    if (expr.head() instanceof Expr.Member member) {
      boolean isIn = member.numbers().contains(of(operands.get(0)).bits().longValue());
      return BitValue.of(ValueType.I1, isIn ? 1 : 0);
    }
    if (expr.head() instanceof Expr.InitialByte initial) {
      Place place = new Place(initial.space(), of(operands.get(0)));
      return memory.computeIfAbsent(place, key -> unknowns.apply(expr));
    }
    return unknowns.apply(expr);
  }
}
