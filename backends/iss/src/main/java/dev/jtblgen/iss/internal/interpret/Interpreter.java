package dev.jtblgen.iss.internal.interpret;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.iss.internal.memory.Space;
import dev.jtblgen.iss.internal.value.Bits;
import dev.jtblgen.iss.internal.value.Kernels;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.select.BitValue;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Turns the effects of one instruction into closures. Values of at most 64 bits are computed in a
 * {@code long}, and wider ones by the definition of each operation.
 */
public final class Interpreter {
  private final Core core;
  private final Map<Integer, Variable> locals = new HashMap<>();

  /** Where a local is kept. */
  private static final class Variable {
    final long[] narrow = new long[1];
    BigInteger wide = BigInteger.ZERO;
  }

  private Interpreter(Core core) {
    this.core = core;
  }

  /**
   * Returns an action that runs the effects. If the action throws, the cells keep their earlier
   * values.
   */
  public static Runnable compile(List<Effect> effects, Footprint footprint, Core core) {
    Runnable action = new Interpreter(core).sequence(effects);
    List<Cell> atRisk = footprint.cellsAtRisk();
    return atRisk.isEmpty() ? action : undoable(action, atRisk, core.cells);
  }

  /** Returns a supplier that computes a term. The term must use no local. */
  public static Supplier<BitValue> compile(Term term, Core core) {
    return new Interpreter(core).wide(term);
  }

  private static Runnable undoable(Runnable action, List<Cell> atRisk, long[] cells) {
    long[] saved = new long[atRisk.size()];
    return () -> {
      for (int at = 0; at < saved.length; at++) {
        saved[at] = cells[atRisk.get(at).number()];
      }
      try {
        action.run();
      } catch (RuntimeException failure) {
        for (int at = 0; at < saved.length; at++) {
          cells[atRisk.get(at).number()] = saved[at];
        }
        throw failure;
      }
    };
  }

  private Runnable sequence(List<Effect> effects) {
    Runnable[] steps = new Runnable[effects.size()];
    for (int at = 0; at < steps.length; at++) {
      steps[at] = effect(effects.get(at));
    }
    if (steps.length == 1) {
      return steps[0];
    }
    return () -> {
      for (Runnable step : steps) {
        step.run();
      }
    };
  }

  private Runnable effect(Effect effect) {
    if (effect instanceof Effect.Let let) {
      return let(variable(let.local()), let.value());
    } else if (effect instanceof Effect.Write write) {
      long[] cells = core.cells;
      int number = write.cell().number();
      Expression value = narrow(write.value());
      return () -> cells[number] = value.value();
    } else if (effect instanceof Effect.Store store) {
      return store(store);
    } else if (effect instanceof Effect.When when) {
      Expression condition = narrow(when.condition());
      Runnable body = sequence(when.effects());
      return () -> {
        if (condition.value() != 0) {
          body.run();
        }
      };
    } else if (effect instanceof Effect.Jump jump) {
      Expression address = narrow(jump.address());
      return () -> {
        core.target = address.value();
        core.jumps = true;
      };
    } else if (effect instanceof Effect.Skip) {
      return () -> core.skips = true;
    } else if (effect instanceof Effect.SystemCall) {
      return () -> environment().systemCall();
    }
    return effect instanceof Effect.Halt ? () -> environment().halt() : () -> environment().trap();
  }

  private Environment environment() {
    return requireNonNull(core.environment);
  }

  private Variable variable(Term.Local local) {
    return locals.computeIfAbsent(local.number(), number -> new Variable());
  }

  private Runnable let(Variable variable, Term term) {
    if (isWide(term)) {
      Supplier<BitValue> value = wide(term);
      return () -> variable.wide = value.get().bits();
    }
    Expression value = narrow(term);
    return () -> variable.narrow[0] = value.value();
  }

  private Runnable store(Effect.Store store) {
    Space space = core.memory.space(store.space());
    Expression address = narrow(store.address());
    int size = store.value().type().bytes();
    if (!isWide(store.value())) {
      Expression value = narrow(store.value());
      return () -> space.store(address.value(), size, value.value());
    }
    Supplier<BitValue> value = wide(store.value());
    return () -> {
      long start = address.value();
      BigInteger bits = value.get().bits();
      for (int at = 0; at < size; at++) {
        space.store(start + at, 1, bits.shiftRight(shiftOfByte(at, size)).intValue() & 0xff);
      }
    };
  }

  private int shiftOfByte(int offset, int size) {
    return Byte.SIZE * (core.memory.isBigEndian() ? size - 1 - offset : offset);
  }

  private static boolean isWide(Term term) {
    return term.type().bits() > Long.SIZE;
  }

  private Expression narrow(Term term) {
    if (isWide(term) || (term instanceof Term.Apply apply && !Kernels.fits(apply))) {
      Supplier<BitValue> value = wide(term);
      return Expression.of(() -> value.get().bits().longValue());
    } else if (term instanceof Term.Constant constant) {
      return Expression.slot(new long[] {constant.value().bits().longValue()}, 0);
    } else if (term instanceof Term.Read read) {
      return Expression.slot(core.cells, read.cell().number());
    } else if (term instanceof Term.Local local) {
      return Expression.slot(variable(local).narrow, 0);
    } else if (term instanceof Term.Load load) {
      Space space = core.memory.space(load.space());
      Expression address = narrow(load.address());
      int size = load.type().bytes();
      long mask = Bits.mask(load.type().bits());
      return Expression.of(() -> space.load(address.value(), size) & mask);
    } else if (term instanceof Term.Apply apply) {
      Expression[] operands = new Expression[apply.operands().size()];
      for (int at = 0; at < operands.length; at++) {
        operands[at] = narrow(apply.operands().get(at));
      }
      return Expression.apply(Kernels.of(apply), operands);
    }
    throw new IllegalArgumentException("a running program has no " + term);
  }

  private Supplier<BitValue> wide(Term term) {
    ValueType type = term.type();
    if (term instanceof Term.Apply apply && !Kernels.fits(apply)) {
      List<Supplier<BitValue>> operands = new ArrayList<>();
      apply.operands().forEach(operand -> operands.add(wide(operand)));
      return () ->
          apply
              .operation()
              .evaluate(type, operands.stream().map(Supplier::get).toArray(BitValue[]::new));
    } else if (!isWide(term)) {
      Expression value = narrow(term);
      return () -> Bits.unsigned(type, value.value());
    } else if (term instanceof Term.Constant constant) {
      return constant::value;
    } else if (term instanceof Term.Local local) {
      Variable variable = variable(local);
      return () -> new BitValue(type, variable.wide);
    } else if (term instanceof Term.Load load) {
      return wideLoad(load);
    }
    throw new IllegalArgumentException("a running program has no " + term);
  }

  private Supplier<BitValue> wideLoad(Term.Load load) {
    Space space = core.memory.space(load.space());
    Expression address = narrow(load.address());
    int size = load.type().bytes();
    return () -> {
      long start = address.value();
      BigInteger bits = BigInteger.ZERO;
      for (int at = 0; at < size; at++) {
        bits =
            bits.or(BigInteger.valueOf(space.load(start + at, 1)).shiftLeft(shiftOfByte(at, size)));
      }
      return new BitValue(load.type(), bits);
    };
  }
}
