package dev.jtblgen.mc.asm;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandGroup;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.Map;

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
      OperandType special = piece.special();
      if (special != null && piece.modifier().isEmpty()) {
        out.text(OperandText.of(special, instruction.operand(piece.index()), registers));
      } else if (!printOtherName(piece.type(), instruction, piece.index(), out)) {
        printOperand(piece.type(), instruction, piece.index(), piece.modifier(), out);
      }
    }
    out.text(pieces[last].text());
  }

  /** Appends an operand if its type is a register list or a float. Returns whether it did. */
  public final boolean printSpecial(OperandType type, MachineOperand operand, AsmStream out) {
    boolean isSpecial = OperandText.isSpecial(type);
    if (isSpecial) {
      out.text(OperandText.of(type, operand, registers));
    }
    return isSpecial;
  }

  /**
   * Appends the operand at {@code index} if it is an {@code AltNameOperand}. Returns whether it
   * did.
   */
  public final boolean printOtherName(MachineInstruction instruction, int index, AsmStream out) {
    for (OperandGroup group : strings.groupsOf(instruction.opcode())) {
      if (group.first() == index && printOtherName(group.typeName(), instruction, index, out)) {
        return true;
      }
    }
    return false;
  }

  private boolean printOtherName(
      String type, MachineInstruction instruction, int index, AsmStream out) {
    Map<Register, String> names = otherNames(type);
    String name =
        !names.isEmpty() && instruction.operand(index) instanceof MachineOperand.PhysicalRegister it
            ? names.get(it.register())
            : null;
    if (name != null) {
      out.text(name);
    }
    return name != null;
  }

  /** The names that an operand of {@code type} gives its registers in place of the usual ones. */
  protected Map<Register, String> otherNames(String type) {
    return Map.of();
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
