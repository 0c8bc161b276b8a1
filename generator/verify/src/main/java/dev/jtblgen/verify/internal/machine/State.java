package dev.jtblgen.verify.internal.machine;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Behaviours;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.model.internal.machine.MachineModel;
import dev.jtblgen.verify.internal.logic.AllowedResults;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.ExprPool;
import dev.jtblgen.verify.internal.logic.Memory;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The symbolic state of the registers, the memory and the flow of control, in terms of their
 * initial values.
 */
public final class State {
  /** Bytes that the compiler keeps in a pool of constants. */
  public record PoolEntry(Expr address, Expr value) {}

  private final Target target;
  private final Obligation obligation;
  private final ExprPool pool;
  private final SortedMap<Cell, Expr> written =
      new TreeMap<>(Comparator.comparingInt(Cell::number));
  private final Memory memory;
  private final Control control;
  private final List<PoolEntry> poolEntries = new ArrayList<>();

  public State(Target target, Obligation obligation) {
    this.target = target;
    this.obligation = obligation;
    this.pool = obligation.pool();
    this.memory = new Memory(target.isBigEndian());
    this.control = new Control(target, obligation);
    if (target.processor().isPresent()) {
      target
          .machine()
          .flatMap(machine -> machine.zeroRegister())
          .ifPresent(zero -> write(zero, read(zero).like(0)));
    }
  }

  public Target target() {
    return target;
  }

  public Obligation obligation() {
    return obligation;
  }

  public Memory memory() {
    return memory;
  }

  public Control control() {
    return control;
  }

  public List<PoolEntry> poolEntries() {
    return List.copyOf(poolEntries);
  }

  Processor processor() {
    return target
        .processor()
        .orElseThrow(() -> new UndecidedException("only a Machine has a state"));
  }

  /** The cells that have been written, in their order. */
  public SortedMap<Cell, Expr> written() {
    return new TreeMap<>(written);
  }

  public Expr valueOf(Cell cell) {
    return valueIn(written, cell);
  }

  Expr valueIn(Map<Cell, Expr> cells, Cell cell) {
    Expr value = cells.get(cell);
    return value != null
        ? value
        : pool.variable(cell.name(), cell.type()).and(pool.constant(processor().usedBits(cell)));
  }

  public Expr read(String register) {
    Optional<MachineModel> owner =
        target.machine().filter(it -> it.zeroRegister().equals(Optional.of(register)));
    if (owner.isPresent() && target.processor().isEmpty()) {
      return pool.constant(ValueType.named(owner.get().pointerType()), 0);
    }
    if (processor().isProgramCounter(register)) {
      throw new UndecidedException("the program counter is used as a value");
    }
    return new Frame(Map.of(), "").of(behaviours().read(processor().register(register)));
  }

  public Expr read(String register, ValueType type) {
    return new Frame(Map.of(), "").of(behaviours().read(processor().register(register), type));
  }

  /** What an operand stands for now. A value that is not yet in a register keeps its type. */
  public Expr valueOf(OperandValue operand) {
    if (operand instanceof OperandValue.InRegister register) {
      return read(register.name());
    }
    if (operand instanceof OperandValue.Computed computed) {
      return computed.value();
    }
    return operand instanceof OperandValue.Contents contents
        ? contents.bits()
        : ((OperandValue.Immediate) operand).value();
  }

  /** The bits of a register that holds a value: the low ones of the value, and any above it. */
  public Expr inRegister(Expr value, int width) {
    if (value.width() >= width) {
      return value.unsigned(width);
    }
    // The description may keep such values extended everywhere. So a failure refutes the rule only
    // if the value is both zero-extended and sign-extended.
    Expr above = pool.variable("#above" + value.id(), ValueType.integer(width - value.width()));
    obligation.addGap(
        above.isNotZero().or(value.sign()),
        "it relies on what a register holds above an " + value.type());
    return pool.join(List.of(value, above));
  }

  public void write(String register, Expr value) {
    Term.Unknown term = new Term.Unknown("value", value.type());
    run(
        behaviours().write(processor().register(register), term),
        Map.of(term, value),
        "",
        pool.truth(true));
  }

  /** Whether a {@code ConditionCode} holds now. */
  public Expr condition(String code) {
    Optional<Term> meaning = target.processor().flatMap(it -> it.behaviours().condition(code));
    return new Frame(Map.of(), "")
        .of(
            meaning.orElseThrow(
                () -> new UndecidedException("nothing says what " + code + " means")))
        .isNotZero();
  }

  /** Puts a constant in memory, and gives its address. */
  Expr addToPool(Expr value) {
    Expr address = control.anyAddress("#pool" + poolEntries.size(), value.type().bytes());
    poolEntries.add(new PoolEntry(address, value));
    memory.store(pool.truth(true), 0, address, value);
    return address;
  }

  /**
   * Does what one instruction does, if {@code condition} holds.
   *
   * @param patternOf the instruction's name if its pattern is all that is known of it, or else
   *     empty
   */
  void run(List<Effect> effects, Map<Term, Expr> unknowns, String patternOf, Expr condition) {
    new Frame(unknowns, patternOf).run(effects, condition);
  }

  private Behaviours behaviours() {
    return processor().behaviours();
  }

  /** The locals of one instruction. */
  private final class Frame {
    private final Map<Term, Expr> names;
    private final String patternOf;

    Frame(Map<Term, Expr> unknowns, String patternOf) {
      this.names = new HashMap<>(unknowns);
      this.patternOf = patternOf;
    }

    void run(List<Effect> effects, Expr condition) {
      for (Effect effect : condition.isZero() ? List.<Effect>of() : effects) {
        if (effect instanceof Effect.Let let) {
          names.put(let.local(), of(let.value()));
        } else if (effect instanceof Effect.Write write) {
          written.put(
              write.cell(), condition.select(of(write.value()).bits(), valueOf(write.cell())));
        } else if (effect instanceof Effect.Store store) {
          memory.store(condition, store.space(), of(store.address()), of(store.value()));
        } else if (effect instanceof Effect.When when) {
          run(when.effects(), condition.and(of(when.condition())));
        } else if (effect instanceof Effect.Jump jump) {
          control.jump(condition, of(jump.address()));
        } else if (effect instanceof Effect.Skip) {
          control.skip(condition);
        } else {
          control.stop(condition);
        }
      }
    }

    Expr of(Term term) {
      if (term instanceof Term.Constant constant) {
        return pool.constant(constant.value());
      }
      if (term instanceof Term.Read read) {
        return valueOf(read.cell());
      }
      if (term instanceof Term.Load load) {
        return load(load, of(load.address()));
      }
      if (term instanceof Term.Apply apply) {
        return apply(
            apply.operation(), term.type(), apply.operands().stream().map(this::of).toList());
      }
      return requireNonNull(names.get(term));
    }

    /**
     * A fixed address is often that of a control register, which start-up code sets once. So a
     * value other than 0 there is a gap.
     */
    private Expr load(Term.Load load, Expr address) {
      Expr value = memory.load(load.type(), load.space(), address);
      address
          .constant()
          .ifPresent(
              place ->
                  obligation.addGap(
                      value.isNotZero(),
                      "it relies on what memory holds at 0x" + place.bits().toString(16)));
      return value;
    }

    /**
     * A pattern says nothing of what the machine does with a shift by the width, or a divisor of 0.
     */
    private Expr apply(Operation operation, ValueType type, List<Expr> operands) {
      Expr value = pool.apply(operation, type, operands);
      if (patternOf.isEmpty()) {
        return value;
      }
      Expr isDefined = AllowedResults.isDefined(operation, type, operands);
      obligation.addGap(isDefined.not(), outsidePattern(patternOf));
      return isDefined.select(value, pool.variable("#open" + value.id(), type));
    }
  }

  /** The reason for a gap where an instruction is used beyond what its pattern defines. */
  public static String outsidePattern(String instruction) {
    return "it relies on what '%s' does where its Pattern is undefined".formatted(instruction);
  }
}
