package dev.jtblgen.ptx.internal;

import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.registry.NamedHooks;
import java.util.HexFormat;

/** The print methods that td/PTX names. */
final class OperandPrinter implements NamedHooks {
  @Override
  public void print(
      String hook, MachineInstruction instruction, int index, String modifier, AsmStream out) {
    switch (hook) {
      case "printAddress" -> printAddress(instruction, index, out);
      case "printArguments" -> printArguments(instruction, index, out);
      case "printChoice" -> printChoice(instruction.immediate(index), modifier, out);
      case "printFloat" -> printFloat(instruction, index, out);
      case "printInlineAssembly" -> AssemblyPrinter.print(instruction, index, out);
      default -> throw new MissingHookException(hook);
    }
  }

  private static void printAddress(MachineInstruction instruction, int index, AsmStream out) {
    out.operand(instruction.operand(index));
    long offset = instruction.immediate(index + 1);
    // PTX has no minus here: a negative offset is written as +-4.
    out.text(offset == 0 ? "" : "+" + offset);
  }

  private static void printArguments(MachineInstruction instruction, int index, AsmStream out) {
    long count = instruction.immediate(index);
    for (int number = 0; number < count; number++) {
      out.text(number == 0 ? "" : ", ").text(Symbols.argument(number));
    }
  }

  /**
   * Prints the item with this index from a comma-separated list. A true {@code i1} is -1, and picks
   * the second item.
   */
  private static void printChoice(long choice, String spellings, AsmStream out) {
    out.text(spellings.split(",", -1)[(int) Math.abs(choice)]);
  }

  private static void printFloat(MachineInstruction instruction, int index, AsmStream out) {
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
