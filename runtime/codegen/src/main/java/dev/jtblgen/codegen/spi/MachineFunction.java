package dev.jtblgen.codegen.spi;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A function after selection.
 *
 * @param blocks in the order of the output
 * @param frame its private memory
 */
public record MachineFunction(IrFunction source, List<MachineBlock> blocks, Region frame) {
  /** Every instruction, in order. */
  public List<MachineInstruction> instructions() {
    int count = 0;
    for (MachineBlock block : blocks) {
      count += block.instructions().size();
    }
    List<MachineInstruction> all = new ArrayList<>(count);
    for (MachineBlock block : blocks) {
      all.addAll(block.instructions());
    }
    return all;
  }

  /**
   * Lists the instructions by opcode, since an assembly writer may be unable to print them before
   * they are fully compiled.
   */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(source.name() + ":\n");
    for (MachineBlock block : blocks) {
      text.append(block.label().isEmpty() ? "" : block.label() + ":\n");
      for (MachineInstruction instruction : block.instructions()) {
        text.append(
            instruction.operands().stream()
                .map(MachineFunction::show)
                .collect(joining(", ", "  " + instruction.opcode().name() + " ", "\n")));
      }
    }
    return text.toString();
  }

  /** An operand, for a message. */
  public static String show(MachineOperand operand) {
    if (operand instanceof MachineOperand.Part part) {
      return show(part.whole()) + "." + part.index().name();
    }
    if (operand instanceof MachineOperand.VirtualRegister register) {
      return "%" + register.number() + ":" + register.registerClass().name();
    }
    if (operand instanceof MachineOperand.PhysicalRegister physical) {
      return physical.register().name();
    }
    if (operand instanceof MachineOperand.FloatImmediate number) {
      return number.type() + " 0x" + Long.toHexString(number.bits());
    }
    if (operand instanceof AssemblyText) {
      return "text";
    }
    if (operand instanceof Implicit.UpdatesInputs) {
      return "updates inputs";
    }
    if (operand instanceof Implicit.Pops pops) {
      return "pops " + pops.bytes();
    }
    if (operand instanceof Implicit.Reads reads) {
      return "reads " + reads.registers().stream().map(Register::name).sorted().toList();
    }
    if (operand instanceof Implicit.Clobbers clobbers) {
      return "clobbers " + clobbers.registers().stream().map(Register::name).sorted().toList();
    }
    if (operand instanceof MachineOperand.VectorImmediate vector) {
      return vector.lanes().toString();
    }
    if (operand instanceof MachineOperand.Immediate number) {
      return Long.toString(number.value());
    }
    return operand instanceof MachineOperand.Symbolic address
        ? "@" + AsmStream.spell(address)
        : operand.toString();
  }

  /** Replaces each instruction. */
  public void replaceInstructions(UnaryOperator<MachineInstruction> replacement) {
    blocks.forEach(block -> block.instructions().replaceAll(replacement));
  }

  /** Replaces each virtual register, in the order of the instructions. */
  public void replaceRegisters(
      Function<MachineOperand.VirtualRegister, ? extends MachineOperand> replacement) {
    replaceInstructions(
        instruction -> {
          MachineInstruction result = instruction;
          for (int at = 0; at < instruction.operands().size(); at++) {
            if (instruction.operand(at) instanceof MachineOperand.VirtualRegister register) {
              MachineOperand other = replacement.apply(register);
              result = register.equals(other) ? result : result.withOperand(at, other);
            }
          }
          return result;
        });
  }
}
