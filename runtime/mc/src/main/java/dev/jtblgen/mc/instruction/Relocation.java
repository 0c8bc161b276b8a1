package dev.jtblgen.mc.instruction;

import java.util.function.LongUnaryOperator;

/** A part of a number or of an address, such as the upper 20 bits. Immutable. */
public final class Relocation {
  private final String prefix;
  private final String suffix;
  private final boolean isRelative;
  private final LongUnaryOperator value;

  /** Takes what the accessors of the same names give. */
  public Relocation(String prefix, String suffix, boolean isRelative, LongUnaryOperator value) {
    this.prefix = prefix;
    this.suffix = suffix;
    this.isRelative = isRelative;
    this.value = value;
  }

  /** What assembly puts before the whole. */
  public String prefix() {
    return prefix;
  }

  /** What assembly puts after it. */
  public String suffix() {
    return suffix;
  }

  /** Whether the whole is the distance from the instruction that has the steps. */
  public boolean isRelative() {
    return isRelative;
  }

  /** Computes the part from the whole. */
  public LongUnaryOperator value() {
    return value;
  }

  /** The part of a number; for a symbol, an operand that leaves the part to the assembler. */
  public MachineOperand of(MachineOperand whole) {
    if (whole instanceof MachineOperand.Symbolic address) {
      return new MachineOperand.Relocated(this, address);
    }
    if (whole instanceof MachineOperand.Immediate number) {
      return new MachineOperand.Immediate(value.applyAsLong(number.value()));
    }
    if (whole instanceof MachineOperand.FloatImmediate number) {
      return new MachineOperand.Immediate(value.applyAsLong(number.bits()));
    }
    throw new IllegalArgumentException(whole + " is neither a number nor a symbol");
  }

  @Override
  public String toString() {
    return prefix + suffix;
  }
}
