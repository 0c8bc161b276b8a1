package dev.jtblgen.amdil.internal;

import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.registry.DrivenDescription;
import dev.jtblgen.mc.registry.NamedHooks;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The hooks that td/AMDIL names: operands with their write masks and swizzles. */
final class OperandPrinter implements NamedHooks {
  private static final String LANES = "xyzw";

  /**
   * In a swizzle of the description, these letters stand for a value's first to fourth elements, in
   * whichever lanes of a register or literal they lie.
   */
  private static final String ELEMENTS = "abcd";

  /** The bits for each lane in the mask of a shuffle. */
  private static final int MASK_BITS = 4;

  private static final int IN_ORDER = 0x3210;

  private final DrivenDescription description;

  OperandPrinter(DrivenDescription description) {
    this.description = description;
  }

  @Override
  public void print(
      String hook, MachineInstruction instruction, int index, String modifier, AsmStream out) {
    switch (hook) {
      case "printDestination" -> printDestination(instruction, index, modifier, out);
      case "printPair" ->
          printSource(instruction.operand(index), modifier.isEmpty() ? "abab" : modifier, out);
      case "printQuad" ->
          printSource(instruction.operand(index), modifier.isEmpty() ? ELEMENTS : modifier, out);
      case "printSwizzled" -> printSwizzled(instruction, index, out);
      case "printWord" ->
          printSource(instruction.operand(index), modifier.isEmpty() ? "aaaa" : modifier, out);
      default -> throw new MissingHookException(hook);
    }
  }

  @Override
  public List<Selection> select(String hook, Node node) {
    return switch (hook) {
      case "selectSwizzled" -> selectSwizzled(node);
      case "selectUnswizzled" -> List.of(node);
      default -> throw new MissingHookException(hook);
    };
  }

  private static List<Selection> selectSwizzled(Node node) {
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

  private void printDestination(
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

  private void printSwizzled(MachineInstruction instruction, int index, AsmStream out) {
    long mask = instruction.immediate(index + 1);
    boolean hasResult = description.instructions().describe(instruction.opcode()).outputCount() > 0;
    // The swizzle is repeated, so that it is right whether the result is in xy or in zw.
    int period = hasResult ? Long.bitCount(maskOf(instruction.operand(0))) : LANES.length();
    StringBuilder swizzle = new StringBuilder();
    for (int lane = 0; lane < LANES.length(); lane++) {
      int element = (int) (mask >> (MASK_BITS * (lane % period))) % (1 << MASK_BITS);
      swizzle.append(ELEMENTS.charAt(element));
    }
    printSource(instruction.operand(index), swizzle.toString(), out);
  }

  private void printSource(MachineOperand operand, String swizzle, AsmStream out) {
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

  private long maskOf(MachineOperand operand) {
    Register register = ((MachineOperand.PhysicalRegister) operand).register();
    return description.registers().describe(register).encoding();
  }
}
