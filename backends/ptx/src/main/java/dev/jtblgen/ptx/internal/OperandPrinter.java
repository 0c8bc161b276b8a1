package dev.jtblgen.ptx.internal;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.HexFormat;

/** The print methods that td/PTX names. */
final class OperandPrinter implements PTXHooks {
  @Override
  public void printAddress(
      MachineInstruction instruction, int index, String modifier, AsmStream out) {
    out.operand(instruction.operand(index));
    long offset = ((MachineOperand.Immediate) instruction.operand(index + 1)).value();
    // PTX has no minus here: a negative offset is written as +-4.
    out.text(offset == 0 ? "" : "+" + offset);
  }

  @Override
  public void printArguments(
      MachineInstruction instruction, int index, String modifier, AsmStream out) {
    long count = ((MachineOperand.Immediate) instruction.operand(index)).value();
    for (int number = 0; number < count; number++) {
      out.text(number == 0 ? "" : ", ").text(Symbols.argument(number));
    }
  }

  @Override
  public void printFloat(
      MachineInstruction instruction, int index, String modifier, AsmStream out) {
    if (instruction.operand(index) instanceof MachineOperand.FloatImmediate number) {
      HexFormat hex = HexFormat.of().withUpperCase();
      out.text(
          number.type().equals(ValueType.F32)
              ? "0f" + hex.toHexDigits((int) number.bits())
              : "0d" + hex.toHexDigits(number.bits()));
    } else {
      out.operand(instruction.operand(index));
    }
  }
}
