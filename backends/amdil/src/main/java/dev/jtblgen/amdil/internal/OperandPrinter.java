package dev.jtblgen.amdil.internal;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;

/** The print methods that td/AMDIL names: registers with their write masks and swizzles. */
final class OperandPrinter implements AMDILHooks {
  private static final String LANES = "xyzw";

  @Override
  public void printDestination(
      MachineInstruction instruction, int index, String modifier, AsmStream out) {
    long mask = maskOf(instruction.operand(index));
    out.operand(instruction.operand(index)).text(".");
    for (int lane = 0; lane < LANES.length(); lane++) {
      out.text((mask >> lane & 1) == 0 ? "_" : LANES.substring(lane, lane + 1));
    }
  }

  @Override
  public void printPair(MachineInstruction instruction, int index, String modifier, AsmStream out) {
    printSource(instruction.operand(index), modifier.isEmpty() ? "abab" : modifier, out);
  }

  @Override
  public void printQuad(MachineInstruction instruction, int index, String modifier, AsmStream out) {
    printSource(instruction.operand(index), modifier.isEmpty() ? "abcd" : modifier, out);
  }

  @Override
  public void printWord(MachineInstruction instruction, int index, String modifier, AsmStream out) {
    printSource(instruction.operand(index), modifier.isEmpty() ? "aaaa" : modifier, out);
  }

  private static void printSource(MachineOperand operand, String swizzle, AsmStream out) {
    int first;
    // By now a constant is the number of its first lane in the LiteralPool.
    if (operand instanceof MachineOperand.Immediate slot) {
      out.text(LiteralPool.nameOf((int) slot.value()));
      first = (int) slot.value() % LANES.length();
    } else {
      out.operand(operand);
      first = Long.numberOfTrailingZeros(maskOf(operand));
    }
    StringBuilder text = new StringBuilder(".");
    for (char letter : swizzle.toCharArray()) {
      text.append(letter >= 'a' && letter <= 'd' ? LANES.charAt(first + letter - 'a') : letter);
    }
    out.text(text.toString());
  }

  private static long maskOf(MachineOperand operand) {
    Register register = ((MachineOperand.PhysicalRegister) operand).register();
    return AMDILRegisterInfo.TABLE.describe(register).encoding();
  }
}
