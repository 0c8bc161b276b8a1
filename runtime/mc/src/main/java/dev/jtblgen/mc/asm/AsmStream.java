package dev.jtblgen.mc.asm;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.RegisterInfo;

/** The text of one instruction, as a writer and its hooks build it. */
public final class AsmStream {
  private final RegisterInfo registers;
  private final boolean usesAliases;
  private final StringBuilder text = new StringBuilder(40);

  /** Starts with no text. See {@link #usesAliases}. */
  public AsmStream(RegisterInfo registers, boolean usesAliases) {
    this.registers = registers;
    this.usesAliases = usesAliases;
  }

  /** Whether the shortest way to write things is wanted, so that a default may be left out. */
  public boolean usesAliases() {
    return usesAliases;
  }

  /** Appends a number in decimal. */
  public AsmStream number(long value) {
    text.append(value);
    return this;
  }

  /** Appends text as it is. */
  public AsmStream text(String more) {
    text.append(more);
    return this;
  }

  /** Appends an operand in its usual form: a name, or a decimal number. */
  public AsmStream operand(MachineOperand operand) {
    if (operand instanceof MachineOperand.PhysicalRegister physical) {
      text.append(registers.describe(physical.register()).assemblyName());
    } else if (operand instanceof MachineOperand.VirtualRegister virtual) {
      text.append(registers.describe(virtual.registerClass()).virtualPrefix());
      text.append(virtual.number());
    } else if (operand instanceof MachineOperand.Part part) {
      operand(part.whole()).text(".").text(part.index().name());
    } else if (operand instanceof MachineOperand.Immediate immediate) {
      text.append(immediate.value());
    } else if (operand instanceof MachineOperand.FloatImmediate number) {
      text.append("0x").append(Long.toHexString(number.bits()));
    } else if (operand instanceof MachineOperand.Symbolic address) {
      text.append(spell(address));
    }
    return this;
  }

  /** How assembly writes an address or a part of one, as in {@code %hi(table+8)}. */
  public static String spell(MachineOperand.Symbolic address) {
    if (address instanceof MachineOperand.Relocated part) {
      return part.relocation().prefix() + spell(part.whole()) + part.relocation().suffix();
    }
    MachineOperand.Symbol symbol = address.symbol();
    return symbol.addend() == 0
        ? symbol.name()
        : symbol.name() + (symbol.addend() > 0 ? "+" : "") + symbol.addend();
  }

  /** The number of characters so far. */
  public int length() {
    return text.length();
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
