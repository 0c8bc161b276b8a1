package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.instruction.MachineOperand;
import org.jspecify.annotations.Nullable;

/**
 * An operand with its value.
 *
 * @param shown a register, or the text of an expression that has a symbol; null for a number
 * @param source which operand of the outermost form it came from, or -1
 */
public record Actual(@Nullable MachineOperand shown, Value value, int source) {
  public static Actual of(MachineOperand operand, int source) {
    return operand instanceof MachineOperand.Immediate number
        ? new Actual(null, Value.of(number.value()), source)
        : new Actual(operand, Value.UNKNOWN, source);
  }

  public Actual with(Value other) {
    return new Actual(shown, other, source);
  }

  MachineOperand toShow() {
    return shown == null ? new MachineOperand.Immediate(value.number()) : shown;
  }

  MachineOperand toEncode() {
    return value.isKnown() ? new MachineOperand.Immediate(value.number()) : toShow();
  }
}
