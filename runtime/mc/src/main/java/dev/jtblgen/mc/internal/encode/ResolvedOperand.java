package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.instruction.MachineOperand;
import org.jspecify.annotations.Nullable;

/**
 * An operand with its value.
 *
 * @param shown a register, or the text of an expression that has a symbol; null for a number
 * @param source which operand of the outermost form it came from, or -1
 */
public record ResolvedOperand(@Nullable MachineOperand shown, Value value, int source) {
  public static ResolvedOperand of(MachineOperand operand, int source) {
    return operand instanceof MachineOperand.Immediate number
        ? new ResolvedOperand(null, Value.of(number.value()), source)
        : new ResolvedOperand(operand, Value.UNKNOWN, source);
  }

  public ResolvedOperand with(Value other) {
    return new ResolvedOperand(shown, other, source);
  }

  MachineOperand toShow() {
    return shown == null ? new MachineOperand.Immediate(value.number()) : shown;
  }

  MachineOperand toEncode() {
    return value.isKnown() ? new MachineOperand.Immediate(value.number()) : toShow();
  }
}
