package dev.jtblgen.iss.internal.value;

import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the kernel of an operation. An operation with no fast kernel falls back on {@link
 * Operation#evaluate}, which defines all operations.
 */
public final class Kernels {
  private static final int MOST_OPERANDS = 3;

  private Kernels() {}

  /** Whether the operands and the result fit a kernel. */
  public static boolean fits(Term.Apply apply) {
    boolean fits = apply.type().bits() <= Long.SIZE && apply.operands().size() <= MOST_OPERANDS;
    for (Term operand : apply.operands()) {
      fits &= operand.type().bits() <= Long.SIZE;
    }
    return fits;
  }

  /** The kernel of an operation that {@link #fits}. */
  public static Kernel of(Term.Apply apply) {
    Kernel fast = null;
    if (isOnIntegers(apply)) {
      fast = IntegerKernels.of(apply);
    } else if (!apply.type().isVector() && !apply.operands().get(0).type().isVector()) {
      fast = FloatKernels.of(apply);
    }
    return fast != null ? fast : byDefinition(apply);
  }

  /**
   * Whether an operation works on integer scalars, or only copies bits as a bitcast or a select
   * does.
   */
  public static boolean isOnIntegers(Term.Apply apply) {
    if (apply.operation() == Operation.BITCAST || apply.operation() == Operation.SELECT) {
      return true;
    }
    boolean isInteger = apply.type().isInteger() && !apply.type().isVector();
    for (Term operand : apply.operands()) {
      isInteger &= operand.type().isInteger() && !operand.type().isVector();
    }
    return isInteger;
  }

  /** The condition of a {@code setcc}, if it is constant. */
  public static @Nullable Condition condition(Term.Apply comparison) {
    if (comparison.operands().get(2) instanceof Term.Constant code) {
      for (Condition condition : Condition.values()) {
        if (condition.asValue().bits().equals(code.value().bits())) {
          return condition;
        }
      }
    }
    return null;
  }

  private static Kernel byDefinition(Term.Apply apply) {
    List<Term> operands = apply.operands();
    return (a, b, c) -> {
      long[] given = {a, b, c};
      BitValue[] values = new BitValue[operands.size()];
      for (int at = 0; at < values.length; at++) {
        values[at] = Bits.unsigned(operands.get(at).type(), given[at]);
      }
      return apply.operation().evaluate(apply.type(), values).bits().longValue();
    };
  }
}
