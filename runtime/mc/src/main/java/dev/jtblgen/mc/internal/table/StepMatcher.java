package dev.jtblgen.mc.internal.table;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recognises an instruction as the step of an alias or of a compression. */
public final class StepMatcher {
  private final RegisterInfo registers;

  public StepMatcher(RegisterInfo registers) {
    this.registers = registers;
  }

  /**
   * Maps each operand of {@code owner} to its index in the instruction. Returns null if the
   * instruction does not match the step.
   *
   * @param testsNumbers whether a number must be valid for the owner's operand
   */
  public int @Nullable [] match(
      Form owner, Step step, MachineInstruction instruction, boolean testsNumbers) {
    List<Step.Source> sources = step.sources();
    if (instruction.operands().size() != sources.size()) {
      return null;
    }
    for (int place = 0; place < sources.size(); place++) {
      if (sources.get(place) instanceof Step.Fixed fixed
          && !fixed.operand().equals(instruction.operand(place))) {
        return null;
      }
    }
    int[] places = new int[owner.operands.size()];
    Arrays.fill(places, -1);
    for (int place = 0; place < sources.size(); place++) {
      if (sources.get(place) instanceof Step.Copied copied) {
        int own = copied.index();
        MachineOperand operand = instruction.operand(place);
        if (places[own] < 0
            ? !takes(owner, own, operand) || (testsNumbers && !isValid(owner, own, operand))
            : !operand.equals(instruction.operand(places[own]))) {
          return null;
        }
        places[own] = places[own] < 0 ? place : places[own];
      }
    }
    return places;
  }

  private boolean takes(Form owner, int index, MachineOperand operand) {
    RegisterClass registerClass = owner.classOf(index);
    if (operand instanceof MachineOperand.PhysicalRegister physical) {
      return registerClass == null || registers.contains(registerClass, physical.register());
    }
    return registerClass == null || !(operand instanceof MachineOperand.NoRegister);
  }

  /** Whether an operand, if it is a number, is in the range and passes the test of its type. */
  static boolean isValid(Form owner, int index, MachineOperand operand) {
    if (!(operand instanceof MachineOperand.Immediate number)) {
      return true;
    }
    ImmediateRange range = owner.rangeOf(index);
    Style style = owner.styleAt(index);
    return (range == null || range.contains(number.value()))
        && (style == null || style.validity == null || style.validity.test(number.value()));
  }
}
