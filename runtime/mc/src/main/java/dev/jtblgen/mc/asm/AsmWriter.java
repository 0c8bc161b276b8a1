package dev.jtblgen.mc.asm;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.register.RegisterInfo;

/** Prints instructions by their {@code AsmString}. Subclasses are generated, and thread-safe. */
public abstract class AsmWriter {
  private final RegisterInfo registers;

  /** Takes the table that spells the registers. */
  protected AsmWriter(RegisterInfo registers) {
    this.registers = registers;
  }

  /** The text of an instruction, with no indent and no final line break. */
  public final String print(MachineInstruction instruction) {
    AsmStream out = new AsmStream(registers, false);
    print(instruction, out);
    return out.toString();
  }

  /** Appends the text of an instruction to {@code out}. */
  public abstract void print(MachineInstruction instruction, AsmStream out);
}
