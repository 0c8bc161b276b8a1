package dev.jtblgen.amdil.internal;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The hooks that td/AMDIL names: operands with their write masks and swizzles. */
final class OperandPrinter implements AMDILHooks {
  private static final String LANES = "xyzw";

  /** Stand for the lanes of a value, wherever in a register or literal it lies. */
  private static final String ELEMENTS = "abcd";

  /** The bits for each lane in the mask of a shuffle. */
  private static final int MASK_BITS = 4;

  private static final int IN_ORDER = 0x3210;

  @Override
  public List<Selection> selectSwizzled(Node node) {
    if (node.is(Operation.VECTOR_SHUFFLE)) {
      return List.of(node.operand(0), Selection.immediate(node.operand(1).value()));
    }
    if (node.is(Operation.SPLAT_VECTOR)) {
      return List.of(node.operand(0), Selection.immediate(0));
    }
    boolean isConstant = node.is(Operation.CONSTANT) || node.is(Operation.CONSTANT_FP);
    return List.of(
        isConstant ? new Selection.Fixed(node.asOperand()) : node,
        Selection.immediate(IN_ORDER % (1 << (MASK_BITS * node.type().lanes()))));
  }

  @Override
  public List<Selection> selectUnswizzled(Node node) {
    return List.of(node);
  }

  @Override
  public void printDestination(
      MachineInstruction instruction, int index, String modifier, AsmStream out) {
    long mask = maskOf(instruction.operand(index));
    out.operand(instruction.operand(index)).text(".");
    for (int lane = 0; lane < LANES.length(); lane++) {
      String letter = LANES.substring(lane, lane + 1);
      out.text(
          (mask >> lane & 1) != 0 && (modifier.isEmpty() || modifier.contains(letter))
              ? letter
              : "_");
    }
  }

  @Override
  public void printPair(MachineInstruction instruction, int index, String modifier, AsmStream out) {
    printSource(instruction.operand(index), modifier.isEmpty() ? "abab" : modifier, out);
  }

  @Override
  public void printQuad(MachineInstruction instruction, int index, String modifier, AsmStream out) {
    printSource(instruction.operand(index), modifier.isEmpty() ? ELEMENTS : modifier, out);
  }

  @Override
  public void printWord(MachineInstruction instruction, int index, String modifier, AsmStream out) {
    printSource(instruction.operand(index), modifier.isEmpty() ? "aaaa" : modifier, out);
  }

  @Override
  public void printSwizzled(
      MachineInstruction instruction, int index, String modifier, AsmStream out) {
    long mask = instruction.immediate(index + 1);
    boolean hasResult = AMDILInstructionInfo.TABLE.describe(instruction.opcode()).outputCount() > 0;
    // Repeating the swizzle makes it right for a result in either pair.
    int period = hasResult ? Long.bitCount(maskOf(instruction.operand(0))) : LANES.length();
    StringBuilder swizzle = new StringBuilder();
    for (int lane = 0; lane < LANES.length(); lane++) {
      int element = (int) (mask >> (MASK_BITS * (lane % period))) % (1 << MASK_BITS);
      swizzle.append(ELEMENTS.charAt(element));
    }
    printSource(instruction.operand(index), swizzle.toString(), out);
  }

  private static void printSource(MachineOperand operand, String swizzle, AsmStream out) {
    IntUnaryOperator laneOf;
    // By now a constant is its place in the LiteralPool.
    if (operand instanceof MachineOperand.Immediate place) {
      out.text(LiteralPool.nameOf(place));
      laneOf = element -> LiteralPool.laneOf(place, element);
    } else {
      out.operand(operand);
      laneOf = element -> Long.numberOfTrailingZeros(maskOf(operand)) + element;
    }
    StringBuilder text = new StringBuilder(".");
    for (int at = 0; at < swizzle.length(); at++) {
      char letter = swizzle.charAt(at);
      int element = ELEMENTS.indexOf(letter);
      text.append(element < 0 ? letter : LANES.charAt(laneOf.applyAsInt(element)));
    }
    out.text(text.toString());
  }

  private static long maskOf(MachineOperand operand) {
    Register register = ((MachineOperand.PhysicalRegister) operand).register();
    return AMDILRegisterInfo.TABLE.describe(register).encoding();
  }
}
