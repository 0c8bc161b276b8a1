package dev.jtblgen.mc.asm;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.register.RegisterInfo;

/** Prints instructions by their {@code AsmString}. Subclasses are generated, and thread-safe. */
public abstract class AsmWriter {
  private final RegisterInfo registers;
  private final AsmStrings strings;

  /** Takes the table that spells the registers, and the text of the instructions. */
  protected AsmWriter(RegisterInfo registers, AsmStrings strings) {
    this.strings = strings;
    this.registers = registers;
  }

  /** The text of an instruction, with no indent and no final line break. */
  public final String print(MachineInstruction instruction) {
    AsmStream out = new AsmStream(registers, false);
    print(instruction, out);
    return out.toString();
  }

  /** Appends the text of an instruction to {@code out}. */
  public final void print(MachineInstruction instruction, AsmStream out) {
    AsmStrings.Piece[] pieces = strings.of(instruction.opcode());
    int last = pieces.length - 1;
    for (int at = 0; at < last; at++) {
      AsmStrings.Piece piece = pieces[at];
      out.text(piece.text());
      printOperand(piece.type(), instruction, piece.index(), piece.modifier(), out);
    }
    out.text(pieces[last].text());
  }

  /**
   * Appends one operand, as its type says.
   *
   * @param type the name of a register class or an {@code Operand}; empty for {@code ${:modifier}}
   * @param modifier empty if the {@code AsmString} gives none
   */
  protected abstract void printOperand(
      String type, MachineInstruction instruction, int index, String modifier, AsmStream out);
}
