package dev.jtblgen.verify.internal.rule;

import static dev.jtblgen.mc.ValueType.I64;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import dev.jtblgen.model.internal.machine.FlagModel;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.NumberSet;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.machine.Allocation;
import dev.jtblgen.verify.internal.machine.Executor;
import dev.jtblgen.verify.internal.machine.Invocation;
import dev.jtblgen.verify.internal.machine.OperandValue;
import dev.jtblgen.verify.internal.machine.OperandValue.Origin;
import dev.jtblgen.verify.internal.machine.RegisterRoles;
import dev.jtblgen.verify.internal.machine.State;
import dev.jtblgen.verify.internal.machine.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** What an instruction promises other than by a pattern, for all the operands that it takes. */
final class InstructionClaims {
  private final Context context;
  private final Target target;
  private final Allocation allocation;
  private final Obligation obligation = new Obligation();
  private final State state;

  InstructionClaims(Context context, Allocation allocation) {
    this.context = context;
    this.target = context.target();
    this.allocation = allocation;
    this.state = new State(target, obligation);
  }

  /** An instruction that has {@code isMoveReg} copies its input. */
  Obligation ofCopy() {
    Instruction instruction = target.instruction(allocation.opcode());
    Invocation copy = new Invocation(state, allocation, inputsOf(instruction));
    Expr before = copy.contents(1);
    copy.run(context.roles(), RegisterRoles.Use.PLAIN);
    Expr after = copy.contents(0);
    int width = Math.min(before.width(), after.width());
    obligation.claimEqual("the copy", before.unsigned(width), after.unsigned(width));
    SideEffects.claimMemoryUnchanged(state);
    SideEffects.claimNext(state.control().here(), state);
    return obligation;
  }

  /** A {@code SetsFlags} leaves the flags as a comparison of its operands would. */
  Obligation ofSetting(FlagModel.Setting setting) {
    Instruction instruction = target.instruction(allocation.opcode());
    Invocation invocation = new Invocation(state, allocation, inputsOf(instruction));
    ComparisonClaim claim =
        new ComparisonClaim(
            ComparisonClaim.find(setting.comparison(), target).orElseThrow(), state);
    ValueType type = ValueType.named(setting.type());
    List<PseudoStep.Source> sides = List.of(setting.left(), setting.right());
    List<Expr> values =
        new ArrayList<>(sides.stream().map(side -> valueOf(side, invocation, type)).toList());
    invocation.run(context.roles(), RegisterRoles.Use.PLAIN);
    for (int at = 0; at < sides.size(); at++) {
      if (sides.get(at) instanceof PseudoStep.Copied it
          && it.operand() < instruction.operands().outputCount()) {
        values.set(at, valueOf(it, invocation, type));
      }
    }
    claim.claim(values.get(0), values.get(1));
    return obligation;
  }

  private Expr valueOf(PseudoStep.Source side, Invocation invocation, ValueType type) {
    return side instanceof PseudoStep.Copied copied
        ? invocation.valueOf(copied.operand(), type)
        : obligation.pool().constant(type, ((PseudoStep.FixedNumber) side).value());
  }

  /**
   * The twin of a {@code FlagTwin} computes what the plain instruction does. The allocation is the
   * twin's.
   */
  Obligation ofTwin(Instruction plain) {
    List<OperandValue> inputs = inputsOf(plain);
    State other = new State(target, obligation);
    Invocation wanted =
        new Invocation(other, new Allocation(plain.name(), allocation.registers(), ""), inputs);
    wanted.run(context.roles(), RegisterRoles.Use.PLAIN);
    Invocation twin = new Invocation(state, allocation, inputs);
    twin.run(context.roles(), RegisterRoles.Use.PLAIN);
    for (int at = 0; at < plain.operands().outputCount(); at++) {
      obligation.claimEqual(
          "$" + plain.operands().flat().get(at).name(), wanted.contents(at), twin.contents(at));
    }
    SideEffects.claimMemory(other.memory(), state);
    SideEffects.claimNext(state.control().here(), state);
    return obligation;
  }

  /** The two steps of a {@code CompressPat} do the same, if they end at the same address. */
  Obligation ofCompression(Instruction rule) {
    List<OperandValue> operands = new ArrayList<>();
    List<Operand> places = rule.operands().flat();
    for (int at = 0; at < places.size(); at++) {
      String register = allocation.registers().get(at);
      operands.add(
          register == null ? immediate(places.get(at)) : new OperandValue.InRegister(register));
      if (register != null) {
        obligation.addCircumstance("$" + places.get(at).name() + " is " + register);
      }
    }
    State whole = new State(target, obligation);
    runEndingHere(rule.steps().get(0), operands, whole);
    runEndingHere(rule.steps().get(1), operands, state);
    SortedMap<Cell, Expr> written = whole.written();
    written.putAll(state.written());
    written
        .keySet()
        .forEach(
            cell -> obligation.claimEqual(cell.name(), whole.valueOf(cell), state.valueOf(cell)));
    SideEffects.claimMemory(whole.memory(), state);
    obligation.claimEqual(
        "the address of the next instruction", whole.control().next(), state.control().next());
    obligation.claimEqual(
        "whether the program stops", whole.control().stops(), state.control().stops());
    return obligation;
  }

  private void runEndingHere(PseudoStep step, List<OperandValue> operands, State on) {
    Instruction instruction = target.instruction(step.opcode());
    Expr start = on.control().here().plus(-instruction.size());
    on.control().moveTo(start);
    Executor executor = new Executor(on);
    // The rule applies only where the operands fit. Marking them as addresses makes that an
    // assumption.
    List<OperandValue> fitting =
        executor.operandsOf(step, operands, start).stream()
            .map(
                it ->
                    it instanceof OperandValue.Immediate number
                            && number.value().constant().isEmpty()
                        ? new OperandValue.Immediate(number.value(), Origin.ADDRESS)
                        : it)
            .toList();
    executor.run(instruction, fitting);
  }

  private List<OperandValue> inputsOf(Instruction instruction) {
    List<OperandValue> inputs = new ArrayList<>();
    for (Operand operand : instruction.operands().inputs()) {
      String register =
          allocation.registers().get(instruction.operands().outputCount() + inputs.size());
      inputs.add(
          register == null
              ? immediate(operand)
              : new OperandValue.Contents(input(operand, state.read(register).type())));
    }
    return inputs;
  }

  private Expr input(Operand operand, ValueType type) {
    Expr value = obligation.pool().variable("$" + operand.name(), type);
    obligation.addInput("$" + operand.name(), value);
    return value;
  }

  private OperandValue immediate(Operand operand) {
    Optional<FlagModel.Predication> predication = target.flags().flatMap(FlagModel::predication);
    if (predication.isPresent()
        && predication.get().operand().equals(target.nameOf(operand.type()))) {
      return new OperandValue.Immediate(
          obligation.pool().constant(I64, predication.get().always()), Origin.NUMBER);
    }
    if (operand.range().filter(range -> range.origin().isPresent()).isPresent()) {
      return new OperandValue.Immediate(
          state.control().codeAddress("$" + operand.name()).unsigned(Long.SIZE), Origin.ADDRESS);
    }
    Expr number = input(operand, I64);
    operand
        .range()
        .ifPresent(range -> obligation.assume(target.java().takes(range, number, obligation)));
    if (operand.kind() instanceof Operand.Kind.Immediate kind && kind.enumeration().isPresent()) {
      NumberSet cases =
          new NumberSet(
              kind.enumeration().get().cases().stream().mapToLong(OperandEnum.Case::value));
      obligation.assume(obligation.pool().member(number, cases));
    }
    return new OperandValue.Immediate(number, Origin.NUMBER);
  }
}
