package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.spi.AssemblyText;
import dev.jtblgen.codegen.spi.AssemblyText.Piece;
import dev.jtblgen.codegen.spi.AssemblyText.Registers;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/**
 * Prints inline assembly. An operand of 128 bits is two registers to the rest of the function, and
 * is moved to a {@code .b128} register and back around the text.
 */
final class AssemblyPrinter {
  /** The prefix of the {@code .b128} registers. The operand's number follows the prefix. */
  static final String WIDE = "%rq";

  private final MachineInstruction instruction;
  private final int index;
  private final AsmStream out;

  private AssemblyPrinter(MachineInstruction instruction, int index, AsmStream out) {
    this.instruction = instruction;
    this.index = index;
    this.out = out;
  }

  /** The operands of 128 bits, in the order of their registers. */
  static Collection<Registers> wideOperands(AssemblyText text) {
    Map<Integer, Registers> wide = new TreeMap<>();
    for (Piece piece : text.pieces()) {
      if (piece instanceof Registers registers && registers.count() > 1) {
        wide.put(registers.first(), registers);
      }
    }
    return wide.values();
  }

  static void print(MachineInstruction instruction, int index, AsmStream out) {
    AssemblyPrinter printer = new AssemblyPrinter(instruction, index, out);
    AssemblyText text = (AssemblyText) instruction.operand(index);
    for (Registers each : wideOperands(text)) {
      out.text("mov.b128 " + WIDE + each.first() + ", ");
      printer.halves(each).text(";\n\t");
    }
    for (Piece piece : text.pieces()) {
      printer.print(piece);
    }
    for (Registers each : wideOperands(text)) {
      if (each.isOutput()) {
        out.text("\n\tmov.b128 ");
        printer.halves(each).text(", " + WIDE + each.first() + ";");
      }
    }
  }

  private void print(Piece piece) {
    if (piece instanceof AssemblyText.Literal literal) {
      out.text(literal.text());
    } else if (piece instanceof Registers registers && registers.count() > 1) {
      out.text(WIDE + registers.first());
    } else if (piece instanceof Registers registers) {
      out.operand(register(registers.first()));
    } else if (piece instanceof AssemblyText.Memory memory) {
      out.text("[").operand(register(memory.register())).text("]");
    } else if (piece instanceof AssemblyText.Address address) {
      // PTX has no minus here: a negative offset is written as +-4.
      long offset = address.symbol().addend();
      out.text(address.symbol().name()).text(offset == 0 ? "" : "+" + offset);
    } else {
      out.text("//");
    }
  }

  private AsmStream halves(Registers wide) {
    out.text("{").operand(register(wide.first())).text(", ");
    return out.operand(register(wide.first() + 1)).text("}");
  }

  private MachineOperand register(int number) {
    return instruction.operand(index + 1 + number);
  }
}
