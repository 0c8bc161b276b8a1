package dev.jtblgen.mc.hooks;

import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The hooks that a target may implement without its description naming them. Each hook has a
 * default, and the generated hooks interface of a target with encodings extends this one.
 */
public interface AssemblyHooks {
  /**
   * Changes the byte order, the comment string, the relocations or the decoder's namespaces. A
   * target that uses LLVM's {@code Target.td} and is not in LLVM's own tree must set its byte order
   * here, and the order of its namespaces if their encodings overlap.
   */
  default void configure(AssemblySettings settings) {}

  /** Prints an operand that has no {@code PrintMethod}: by default, a name or a decimal number. */
  default void printOperand(
      MachineInstruction instruction, int index, String modifier, AsmStream out) {
    if (!modifier.isEmpty()) {
      throw new MissingHookException("printOperand, for the modifier '" + modifier + "',");
    }
    out.operand(instruction.operand(index));
  }

  /** Reads an operand that has no {@code ParserMethod}. */
  default Optional<MachineOperand> parseOperand(OperandScanner scanner) {
    return scanner.operand();
  }

  /**
   * The number that stands for a label in an operand that declares no range: by default, its
   * address.
   *
   * @param address where the instruction starts
   * @return empty if the operand takes no label
   */
  default OptionalLong valueOfLabel(OperandDescriptor operand, long label, long address) {
    return OptionalLong.of(label);
  }

  /** Why the assembler must refuse an instruction, as words that follow its mnemonic. */
  default Optional<String> faultOf(MachineInstruction instruction) {
    return Optional.empty();
  }

  /** The instructions that a pseudo-instruction of the assembler stands for, if it knows them. */
  default Optional<List<MachineInstruction>> expand(MachineInstruction pseudo) {
    return Optional.empty();
  }

  /** Adjusts or rejects a decoded instruction. {@code bits} holds at most its first 64 bits. */
  default Optional<MachineInstruction> finishDecoding(MachineInstruction instruction, long bits) {
    return Optional.of(instruction);
  }

  /** How many bytes to skip where nothing decodes; 0 for the length of the shortest instruction. */
  default int bytesToSkip(byte[] bytes, int start, int end) {
    return 0;
  }
}
