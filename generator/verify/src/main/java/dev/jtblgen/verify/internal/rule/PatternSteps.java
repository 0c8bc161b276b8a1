package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.machine.Executor;
import dev.jtblgen.verify.internal.machine.OperandValue;
import dev.jtblgen.verify.internal.machine.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Runs {@code Steps} whose instructions are known only by their patterns. Values pass through the
 * operands, as if each had a register of its own.
 */
final class PatternSteps {
  private static final OperandValue UNSET = new OperandValue.InRegister("");

  private final Context context;
  private final State state;
  private final Instruction owner;
  private final List<Operand> places;
  private final List<OperandValue> operands = new ArrayList<>();
  private boolean mayHaveOverwrittenInput;

  PatternSteps(Context context, State state, Instruction owner) {
    this.context = context;
    this.state = state;
    this.owner = owner;
    this.places = owner.operands().flat();
  }

  /** What the first output holds after the last step. */
  OperandValue apply(List<OperandValue> inputs) {
    if (owner.operands().outputCount() != 1) {
      throw unknown();
    }
    // Until a step sets it, the output holds the input that is tied to it.
    int tied = tiedInput();
    operands.add(tied < 0 ? UNSET : inputs.get(tied - 1));
    operands.addAll(inputs);
    try {
      owner.steps().forEach(step -> run(step, tied));
    } catch (UndecidedException open) {
      // This is only the fallback, so the first cause says more.
      throw unknown();
    }
    return known(operands.get(0));
  }

  private int tiedInput() {
    return places.stream().map(it -> it.tiedTo().isPresent()).toList().indexOf(true);
  }

  private void run(PseudoStep step, int tied) {
    Instruction instruction = context.target().instruction(step.opcode());
    List<PseudoStep.Source> sources = step.sources();
    if (instruction.operands().outputCount() != 1
        || !sources.get(0).equals(new PseudoStep.Copied(0))) {
      throw unknown();
    }
    for (PseudoStep.Source source : sources) {
      if (mayHaveOverwrittenInput
          && source instanceof PseudoStep.Copied input
          && input.operand() > 0
          && input.operand() != tied
          && !(places.get(input.operand()).kind() instanceof Operand.Kind.Immediate)) {
        state
            .obligation()
            .leaveOpen(
                "'%s' reads $%s after writing $%s, which may be the same register"
                    .formatted(
                        owner.name(), places.get(input.operand()).name(), places.get(0).name()));
      }
    }
    List<OperandValue> inputs =
        new Executor(state)
            .operandsOf(step, operands, state.control().here()).stream()
                .skip(1)
                .map(this::known)
                .toList();
    OperandValue result =
        new PatternMeaning(context, state, instruction).apply(inputs, Optional.empty()).contents(0);
    operands.set(0, result);
    operands.set(Math.max(0, tied), result);
    mayHaveOverwrittenInput = !places.get(0).isEarlyClobber();
  }

  private OperandValue known(OperandValue operand) {
    if (operand.equals(UNSET)) {
      throw unknown();
    }
    return operand;
  }

  private UndecidedException unknown() {
    return new UndecidedException(context.allocations().whyNone(owner));
  }
}
