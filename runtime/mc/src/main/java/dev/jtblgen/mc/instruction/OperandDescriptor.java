package dev.jtblgen.mc.instruction;

import java.util.OptionalInt;

/** One operand of an instruction. Immutable. */
public final class OperandDescriptor {
  private final String name;
  private final OperandType type;
  private final OptionalInt tiedTo;
  private final boolean isEarlyClobber;

  OperandDescriptor(String name, OperandType type, OptionalInt tiedTo, boolean isEarlyClobber) {
    this.name = name;
    this.type = type;
    this.tiedTo = tiedTo;
    this.isEarlyClobber = isEarlyClobber;
  }

  /** An operand that is neither tied nor written early. */
  public static OperandDescriptor of(String name, OperandType type) {
    return new OperandDescriptor(name, type, OptionalInt.empty(), false);
  }

  /** Its name; a part of a compound operand is {@code whole.part}. */
  public String name() {
    return name;
  }

  /** What may stand in it. */
  public OperandType type() {
    return type;
  }

  /** For an input, the index of the output that must have the same register. */
  public OptionalInt tiedTo() {
    return tiedTo;
  }

  /** For an output, whether it is written before all inputs are read. */
  public boolean isEarlyClobber() {
    return isEarlyClobber;
  }

  @Override
  public String toString() {
    return "$" + name;
  }
}
