package dev.jtblgen.mc.instruction;

import java.util.function.LongUnaryOperator;

/** A part of a number or of an address, such as the upper 20 bits. Immutable. */
public final class Relocation {
  private final String prefix;
  private final String suffix;
  private final boolean isRelative;
  private final LongUnaryOperator value;
  private final int pooledBytes;

  /** Takes what the accessors of the same names give. */
  public Relocation(String prefix, String suffix, boolean isRelative, LongUnaryOperator value) {
    this(prefix, suffix, isRelative, value, 0);
  }

  private Relocation(
      String prefix, String suffix, boolean isRelative, LongUnaryOperator value, int pooledBytes) {
    this.pooledBytes = pooledBytes;
    this.prefix = prefix;
    this.suffix = suffix;
    this.isRelative = isRelative;
    this.value = value;
  }

  /** A {@code PoolEntry}: the address of {@code bytes} bytes that hold the whole. */
  public static Relocation pooled(String prefix, int bytes) {
    return new Relocation(prefix, "", false, LongUnaryOperator.identity(), bytes);
  }

  /** For a {@code PoolEntry}, the size of the entry; otherwise 0. */
  public int pooledBytes() {
    return pooledBytes;
  }

  /** The text that assembly puts before the relocated expression. */
  public String prefix() {
    return prefix;
  }

  /** The text that assembly puts after the relocated expression. */
  public String suffix() {
    return suffix;
  }

  /** Whether the value is relative to the address of the pseudo-instruction whose steps use it. */
  public boolean isRelative() {
    return isRelative;
  }

  /** Computes the part from the whole number or address. */
  public LongUnaryOperator value() {
    return value;
  }

  /** The part of a number; for a symbol, an operand that leaves the part to the assembler. */
  public MachineOperand of(MachineOperand whole) {
    if (whole instanceof MachineOperand.Symbolic address) {
      return new MachineOperand.Relocated(this, address);
    }
    if (whole instanceof MachineOperand.Immediate number) {
      return of(number.value());
    }
    if (whole instanceof MachineOperand.FloatImmediate number) {
      return of(number.bits());
    }
    throw new IllegalArgumentException(whole + " is neither a number nor a symbol");
  }

  private MachineOperand of(long number) {
    return pooledBytes > 0
        ? new MachineOperand.Relocated(this, new MachineOperand.Symbol("", number))
        : new MachineOperand.Immediate(value.applyAsLong(number));
  }

  @Override
  public String toString() {
    return prefix + suffix;
  }
}
