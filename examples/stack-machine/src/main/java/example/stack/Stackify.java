package example.stack;

import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.instruction.Opcode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * Gives each instruction its operands on the stack, and takes its result from there. A value that
 * is made just before its only use stays on the stack, and any other value passes through a local.
 */
final class Stackify implements Pass<MachineFunction> {
  private final InstructionInfo instructions;
  private final Opcode get;
  private final Opcode set;

  Stackify(InstructionInfo instructions) {
    this.instructions = instructions;
    this.get = find(instructions, "IsGet");
    this.set = find(instructions, "IsSet");
  }

  private static Opcode find(InstructionInfo instructions, String flag) {
    return instructions.instructions().stream()
        .map(InstructionDescriptor::opcode)
        .filter(opcode -> instructions.field(opcode, flag) != 0)
        .findFirst()
        .orElseThrow();
  }

  @Override
  public String name() {
    return "stackify";
  }

  @Override
  public void run(MachineFunction function) {
    Map<MachineOperand, Integer> mentions = new HashMap<>();
    for (MachineInstruction instruction : function.instructions()) {
      instruction.operands().forEach(operand -> mentions.merge(operand, 1, Integer::sum));
    }
    for (MachineBlock block : function.blocks()) {
      Deque<MachineInstruction> code = rewrite(new ArrayDeque<>(block.instructions()), mentions);
      block.instructions().clear();
      block.instructions().addAll(code);
    }
    renumberLocals(function);
  }

  /** Works backwards from the end of a block, so the last operand is the first to be wanted. */
  private Deque<MachineInstruction> rewrite(
      Deque<MachineInstruction> left, Map<MachineOperand, Integer> mentions) {
    Deque<MachineInstruction> code = new ArrayDeque<>();
    Deque<MachineOperand> wanted = new ArrayDeque<>();
    while (!left.isEmpty() || !wanted.isEmpty()) {
      if (wanted.isEmpty()) {
        MachineInstruction last = left.removeLast();
        if (hasResult(last)) {
          code.addFirst(MachineInstruction.of(set, last.operand(0)));
        }
        prepend(last, code, wanted);
      } else {
        MachineOperand value = wanted.pop();
        if (mentions.getOrDefault(value, 0) == 2
            && !left.isEmpty()
            && makes(left.getLast(), value)) {
          prepend(left.removeLast(), code, wanted);
        } else {
          code.addFirst(MachineInstruction.of(get, value));
        }
      }
    }
    return code;
  }

  /** A {@code set} makes nothing: its word is on the stack already, under any that are pushed. */
  private boolean makes(MachineInstruction instruction, MachineOperand value) {
    return hasResult(instruction)
        && instruction.operand(0).equals(value)
        && !instruction.opcode().equals(set);
  }

  private boolean hasResult(MachineInstruction instruction) {
    return instructions.describe(instruction.opcode()).outputCount() > 0;
  }

  /** Adds an instruction, unless it only moves a word, and asks for its inputs. */
  private void prepend(
      MachineInstruction instruction,
      Deque<MachineInstruction> code,
      Deque<MachineOperand> wanted) {
    Opcode opcode = instruction.opcode();
    InstructionDescriptor descriptor = instructions.describe(opcode);
    if (!opcode.equals(get)
        && !opcode.equals(set)
        && !descriptor.has(InstructionFlag.IS_MOVE_REG)) {
      code.addFirst(instruction);
    }
    for (int index = descriptor.outputCount(); index < descriptor.operands().size(); index++) {
      if (instruction.operand(index) instanceof VirtualRegister input) {
        wanted.push(input);
      }
    }
  }

  /** Numbers the locals from 0, now that most values need none. */
  private void renumberLocals(MachineFunction function) {
    Map<VirtualRegister, VirtualRegister> locals = new HashMap<>();
    for (MachineInstruction instruction : function.instructions()) {
      boolean namesLocal = instruction.opcode().equals(get) || instruction.opcode().equals(set);
      if (namesLocal && instruction.operand(0) instanceof VirtualRegister old) {
        locals.putIfAbsent(old, new VirtualRegister(old.registerClass(), locals.size()));
      }
    }
    // The values that stay on the stack get the numbers after those, which are never printed.
    function.replaceRegisters(
        old ->
            locals.computeIfAbsent(
                old, key -> new VirtualRegister(key.registerClass(), locals.size())));
  }
}
