package dev.jtblgen.verify.internal.machine;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.FloatFormat;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One use of an instruction, as the compiler emits it. The inputs are put in registers, and the
 * instruction runs. Every other register that may hold a value must then be unchanged.
 */
public final class Invocation {
  private final State state;
  private final Obligation obligation;
  private final Instruction instruction;
  private final List<OperandValue> operands = new ArrayList<>();

  /** Puts the inputs in their registers. */
  public Invocation(State state, Allocation allocation, List<OperandValue> inputs) {
    this.state = state;
    this.obligation = state.obligation();
    this.instruction = state.target().instruction(allocation.opcode());
    if (!allocation.remark().isEmpty()) {
      obligation.addCircumstance(allocation.remark() + " in '" + instruction.name() + "'");
    }
    List<Operand> places = instruction.operands().flat();
    int outputs = instruction.operands().outputCount();
    Map<Integer, Expr> placed = new LinkedHashMap<>();
    for (int at = 0; at < places.size(); at++) {
      String register = allocation.registers().get(at);
      OperandValue given =
          at < outputs
              ? new OperandValue.InRegister(requireNonNull(register))
              : inputs.get(at - outputs);
      boolean isFixed =
          given instanceof OperandValue.InRegister && places.get(at).tiedTo().isEmpty();
      if (register == null || isFixed || given instanceof OperandValue.Immediate) {
        operands.add(given);
      } else {
        operands.add(new OperandValue.InRegister(register));
        state.write(register, fitted(given, state.processor().width(register)));
        placed.put(at, state.read(register));
      }
    }
    // Two inputs share a register only if they are one value.
    placed.forEach((at, bits) -> obligation.assume(state.read(register(at)).isEqualTo(bits)));
  }

  /** What a register of {@code width} bits holds, given what was put there. */
  private Expr fitted(OperandValue given, int width) {
    Expr value = state.valueOf(given);
    return value.type().isFloat() && value.width() < width
        ? inWiderRegister(value)
        : state.inRegister(value, width);
  }

  /**
   * A register may keep a float in a wider format, and the conversion changes a NaN's bits, so NaNs
   * are left as a gap.
   */
  private Expr inWiderRegister(Expr value) {
    if (!value.type().isVector()) {
      obligation.addGap(
          FloatFormat.isNaN(value), "it relies on a wider register keeping the bits of a NaN");
    }
    return value;
  }

  /** Runs the instruction, and claims that it changes nothing that it does not declare. */
  public void run(RegisterRoles roles, RegisterRoles.Use use) {
    Map<Cell, Expr> before = state.written();
    new Executor(state).run(instruction, operands);
    List<String> outputs = new ArrayList<>();
    for (int at = 0; at < instruction.operands().outputCount(); at++) {
      outputs.add(register(at));
    }
    Set<Cell> preserved = roles.preservedBy(instruction, outputs, use, state.processor());
    state
        .written()
        .forEach(
            (cell, value) -> {
              if (preserved.contains(cell)) {
                obligation.claimEqual(
                    "%s, which '%s' must leave as it is".formatted(cell.name(), instruction.name()),
                    state.valueIn(before, cell),
                    value);
              }
            });
  }

  /** What an operand holds now, as a value of a type. */
  public Expr valueOf(int operand, ValueType type) {
    if (operands.get(operand) instanceof OperandValue.Immediate number) {
      return number.value().signed(type.bits()).as(type);
    }
    Expr bits = contents(operand);
    if (bits.width() < type.bits()) {
      throw new UndecidedException(register(operand) + " is too narrow for an " + type);
    }
    return type.isFloat() && type.bits() < bits.width()
        ? inWiderRegister(state.read(register(operand), type))
        : bits.unsigned(type.bits()).as(type);
  }

  /** All the bits that the register of an operand holds now. */
  public Expr contents(int operand) {
    return state.read(register(operand));
  }

  private String register(int operand) {
    return ((OperandValue.InRegister) operands.get(operand)).name();
  }
}
