package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.internal.machine.MachineFunction;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The constants of a program. IL has no immediates: each is read from a lane of a literal. */
final class LiteralPool {
  private static final int LANES = 4;

  private final List<Integer> words = new ArrayList<>();
  private final Map<Integer, Integer> wordSlots = new HashMap<>();
  private final Map<Long, Integer> pairSlots = new HashMap<>();

  /** The literal that holds a slot. */
  static String nameOf(int slot) {
    return "l" + slot / LANES;
  }

  /** Replaces each constant that stands for a register by its slot in the pool. */
  void collect(MachineFunction function) {
    function.replaceInstructions(
        instruction -> {
          List<OperandDescriptor> declared =
              AMDILInstructionInfo.TABLE.describe(instruction.opcode()).operands();
          List<MachineOperand> operands = new ArrayList<>(instruction.operands());
          for (int index = 0; index < declared.size(); index++) {
            if (declared.get(index).type() instanceof OperandType.RegisterOrImmediate type) {
              operands.set(index, pooled(operands.get(index), type.registerClass()));
            }
          }
          return new MachineInstruction(instruction.opcode(), operands);
        });
  }

  private MachineOperand pooled(MachineOperand operand, RegisterClass registerClass) {
    long bits;
    if (operand instanceof MachineOperand.Immediate integer) {
      bits = integer.value();
    } else if (operand instanceof MachineOperand.FloatImmediate number) {
      bits = number.bits();
    } else {
      return operand;
    }
    boolean isPair = AMDILRegisterInfo.TABLE.describe(registerClass).bits() == Long.SIZE;
    return new MachineOperand.Immediate(
        isPair
            ? pairSlots.computeIfAbsent(bits, this::addPair)
            : wordSlots.computeIfAbsent((int) bits, this::addWord));
  }

  private int addWord(int word) {
    words.add(word);
    return words.size() - 1;
  }

  private int addPair(long bits) {
    if (words.size() % 2 != 0) {
      words.add(0);
    }
    int slot = addWord((int) bits);
    words.add((int) (bits >> Integer.SIZE));
    return slot;
  }

  /** The {@code dcl_literal} directives. */
  List<String> declarations() {
    List<String> lines = new ArrayList<>();
    for (int first = 0; first < words.size(); first += LANES) {
      StringBuilder line = new StringBuilder("dcl_literal " + nameOf(first));
      for (int slot = first; slot < first + LANES; slot++) {
        int word = slot < words.size() ? words.get(slot) : 0;
        line.append(", 0x").append(HexFormat.of().withUpperCase().toHexDigits(word));
      }
      lines.add(line.toString());
    }
    return lines;
  }
}
