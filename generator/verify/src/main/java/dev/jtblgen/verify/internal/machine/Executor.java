package dev.jtblgen.verify.internal.machine;

import static dev.jtblgen.mc.ValueType.I64;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Behaviours;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel.Relocation;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.ExprPool;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.machine.OperandValue.Immediate;
import dev.jtblgen.verify.internal.machine.OperandValue.InRegister;
import dev.jtblgen.verify.internal.machine.OperandValue.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Runs one instruction whose registers are chosen, or the steps that it stands for. */
public final class Executor {
  private static final int MOST_STEPS = 1000;

  /**
   * An instruction that has no steps, at an offset in the one that is run.
   *
   * @param landing the offset that it jumps to, if its label is a fixed distance
   */
  private record Placed(
      Instruction instruction, List<OperandValue> operands, long offset, OptionalLong landing) {}

  private final State state;
  private final Target target;
  private final Obligation obligation;
  private final ExprPool pool;

  public Executor(State state) {
    this.state = state;
    this.target = state.target();
    this.obligation = state.obligation();
    this.pool = obligation.pool();
  }

  /** Each of {@code operands}, outputs first, is a register or an immediate. */
  public void run(Instruction instruction, List<OperandValue> operands) {
    Control control = state.control();
    Expr start = control.here();
    List<Placed> code = new ArrayList<>();
    flatten(instruction, operands, 0, code);
    // For each step, the condition under which a jump or a skip arrives there. The last entry is
    // for the end of the steps.
    List<Expr> arrivals = new ArrayList<>(Collections.nCopies(code.size() + 1, pool.truth(false)));
    List<Expr> departures = new ArrayList<>(arrivals);
    Expr leaves = control.takeJump();
    Expr destination = control.destination();
    Expr skipsNext = control.takeSkip();
    Expr isReached = pool.truth(true);
    for (int at = 0; at < code.size(); at++) {
      Placed step = code.get(at);
      isReached = isReached.and(departures.get(at).not()).or(arrivals.get(at));
      execute(step, start.plus(step.offset), isReached);
      Expr jumps = control.takeJump();
      Expr skips = control.takeSkip();
      boolean isDelayed = step.instruction.flags().contains("HAS_DELAY_SLOT");
      add(departures, Math.min(code.size(), at + (isDelayed ? 2 : 1)), jumps);
      if (step.landing.isPresent() && !jumps.isZero()) {
        add(arrivals, indexAt(step.landing.getAsLong(), at, code, instruction), jumps);
      } else {
        destination =
            leaves.isZero()
                ? control.destination()
                : jumps.select(control.destination(), destination);
        leaves = leaves.or(jumps);
      }
      if (at + 1 < code.size()) {
        add(departures, at + 1, skips);
        add(arrivals, at + 2, skips);
      } else {
        skipsNext = skipsNext.or(skips);
      }
    }
    control.jump(leaves, destination);
    control.skip(skipsNext);
    control.pass(instruction);
  }

  private static void add(List<Expr> conditions, int index, Expr condition) {
    conditions.set(index, conditions.get(index).or(condition));
  }

  private static int indexAt(long offset, int from, List<Placed> code, Instruction owner) {
    for (int at = from + 1; at <= code.size(); at++) {
      if (offset == (at < code.size() ? code.get(at).offset : owner.size())) {
        return at;
      }
    }
    throw new UndecidedException(
        "a step of '" + owner.name() + "' jumps back, or past the last of them");
  }

  private void flatten(
      Instruction instruction, List<OperandValue> operands, long offset, List<Placed> code) {
    Expr start = state.control().here().plus(offset);
    // The operands of steps with no text of their own never reach the assembler.
    if (instruction.steps().isEmpty() || !instruction.assembly().isEmpty()) {
      checkRanges(instruction, operands);
    }
    if (instruction.steps().isEmpty()) {
      if (code.size() == MOST_STEPS) {
        throw new UndecidedException("there are more than " + MOST_STEPS + " steps");
      }
      code.add(placed(instruction, operands, offset, start));
    }
    long next = offset;
    for (PseudoStep step : instruction.steps()) {
      Instruction inner = target.instruction(step.opcode());
      flatten(inner, operandsOf(step, operands, start), next, code);
      next += inner.size();
    }
  }

  /** The operands of a step, given those of the instruction that has it and its address. */
  public List<OperandValue> operandsOf(PseudoStep step, List<OperandValue> operands, Expr start) {
    return step.sources().stream().map(source -> valueOf(source, operands, start)).toList();
  }

  /**
   * A step may give a label as a distance, which is converted to the address that behaviours take.
   */
  private Placed placed(
      Instruction instruction, List<OperandValue> operands, long offset, Expr address) {
    List<OperandValue> absolute = new ArrayList<>(operands);
    OptionalLong landing = OptionalLong.empty();
    List<Operand> places = instruction.operands().flat();
    for (int at = 0; at < places.size(); at++) {
      Operand.Range range = places.get(at).range().orElse(null);
      if (range != null
          && range.origin().isPresent()
          && operands.get(at) instanceof Immediate distance
          && distance.origin() == Origin.NUMBER) {
        Expr ahead = distance.value().plus(range.origin().getAsInt());
        absolute.set(
            at,
            new Immediate(address.unsigned(Long.SIZE).apply(Operation.ADD, ahead), Origin.ADDRESS));
        if (ahead.constant().isPresent()) {
          landing = OptionalLong.of(offset + ahead.constant().get().bits().longValue());
        }
      }
    }
    return new Placed(instruction, absolute, offset, landing);
  }

  private void checkRanges(Instruction instruction, List<OperandValue> operands) {
    List<Operand> places = instruction.operands().flat();
    for (int at = 0; at < places.size(); at++) {
      Operand.Range range = places.get(at).range().orElse(null);
      if (range != null
          && range.origin().isEmpty()
          && operands.get(at) instanceof Immediate given) {
        Expr fits = target.java().takes(range, given.value(), obligation);
        if (given.origin() == Origin.ADDRESS) {
          obligation.assume(fits);
        } else {
          String name = "$" + places.get(at).name() + " of '" + instruction.name() + "'";
          obligation.claim(
              new Obligation.Claim(
                  "whether " + name + ", which takes " + range + ", can hold its number",
                  fits,
                  pool.truth(true),
                  fits,
                  Map.of(name, given.value())));
        }
      }
    }
  }

  private OperandValue valueOf(PseudoStep.Source source, List<OperandValue> operands, Expr start) {
    if (source instanceof PseudoStep.Copied copied) {
      return operands.get(copied.operand());
    }
    if (source instanceof PseudoStep.Applied part) {
      return relocated(part.relocation(), valueOf(part.whole(), operands, start), start);
    }
    if (source instanceof PseudoStep.Sum sum) {
      Immediate whole = immediate(valueOf(sum.whole(), operands, start));
      return new Immediate(whole.value().plus(sum.addend()), whole.origin());
    }
    if (source instanceof PseudoStep.SubRegister part
        && valueOf(part.whole(), operands, start) instanceof InRegister whole) {
      return new InRegister(state.processor().part(whole.name(), part.index()));
    }
    if (source instanceof PseudoStep.FixedRegister fixed) {
      return new InRegister(fixed.name());
    }
    if (source instanceof PseudoStep.FixedNumber fixed) {
      return new Immediate(pool.constant(I64, fixed.value()), Origin.NUMBER);
    }
    throw new UndecidedException("a step has an operand that is neither a register nor a number");
  }

  /**
   * A {@code Relocation} of a number or an address, in an instruction that starts at {@code start}.
   */
  public Immediate relocated(String name, OperandValue operand, Expr start) {
    Relocation relocation = target.relocation(name);
    Immediate whole = immediate(operand);
    if (relocation.pooledBytes() > 0) {
      Expr address = state.addToPool(whole.value().signed(relocation.pooledBytes() * Byte.SIZE));
      return new Immediate(address.unsigned(Long.SIZE), Origin.ADDRESS);
    }
    boolean isNumber = whole.origin() == Origin.NUMBER;
    Expr value = whole.value();
    if (relocation.isRelative() && !isNumber) {
      value = value.apply(Operation.SUB, start.unsigned(Long.SIZE));
    }
    Expr part = target.java().number(relocation.value(), Map.of("Imm", value), obligation);
    return new Immediate(part, isNumber ? Origin.NUMBER : Origin.PART_OF_ADDRESS);
  }

  private static Immediate immediate(OperandValue operand) {
    if (operand instanceof Immediate number) {
      return number;
    }
    throw new UndecidedException("a register stands where a number is needed");
  }

  private void execute(Placed step, Expr address, Expr isReached) {
    Processor processor = state.processor();
    Map<Term, Expr> unknowns = new HashMap<>();
    List<Behaviours.Argument> arguments = new ArrayList<>();
    for (OperandValue operand : step.operands) {
      arguments.add(
          operand instanceof InRegister register
              ? new Behaviours.Argument.InRegister(processor.register(register.name()))
              : new Behaviours.Argument.Immediate(term(immediate(operand).value(), unknowns)));
    }
    String name = step.instruction.name();
    List<Effect> effects =
        processor
            .behaviours()
            .of(processor.opcode(name), arguments, term(address, unknowns))
            .orElseThrow(
                () ->
                    new UndecidedException(
                        processor.behaviours().whyUnknown(processor.opcode(name))));
    boolean isStated = target.statesBehaviour(step.instruction);
    state.run(effects, unknowns, isStated ? "" : name, isReached);
    // A pattern does not say what becomes of the flags that its instruction may change.
    for (String flag : isStated ? Set.<String>of() : Flags.changedBy(step.instruction, target)) {
      Expr open = pool.variable("#" + flag + " after " + name, ValueType.I1);
      obligation.addUnspecified(open, "nothing says what '" + name + "' leaves in " + flag);
      state.write(flag, isReached.select(open, state.read(flag)));
    }
  }

  private static Term term(Expr value, Map<Term, Expr> unknowns) {
    if (value.constant().isPresent()) {
      return new Term.Constant(value.constant().get());
    }
    Term unknown = new Term.Unknown("operand" + unknowns.size(), value.type());
    unknowns.put(unknown, value);
    return unknown;
  }
}
