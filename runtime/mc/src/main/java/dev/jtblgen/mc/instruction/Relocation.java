package dev.jtblgen.mc.instruction;

import java.util.function.LongUnaryOperator;

/**
 * A part of a number or of an address, such as the upper 20 bits.
 *
 * @param prefix what assembly puts before the whole
 * @param suffix what assembly puts after it
 * @param isRelative whether the whole is the distance from the instruction that has the steps
 * @param value computes the part from the whole
 */
public record Relocation(
    String prefix, String suffix, boolean isRelative, LongUnaryOperator value) {

  /** The part of a number; for a symbol, the text that asks the assembler for it. */
  public MachineOperand of(MachineOperand whole) {
    if (whole instanceof MachineOperand.Symbol symbol) {
      return new MachineOperand.Symbol(prefix + symbol.name() + suffix);
    }
    if (whole instanceof MachineOperand.Immediate number) {
      return new MachineOperand.Immediate(value.applyAsLong(number.value()));
    }
    if (whole instanceof MachineOperand.FloatImmediate number) {
      return new MachineOperand.Immediate(value.applyAsLong(number.bits()));
    }
    throw new IllegalArgumentException(whole + " is neither a number nor a symbol");
  }
}
