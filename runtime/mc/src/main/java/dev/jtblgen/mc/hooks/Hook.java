package dev.jtblgen.mc.hooks;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The signatures of the hook methods that a description names. A target's hooks interface declares
 * each such method, and generated code hands it to the tables as one of these interfaces.
 */
public final class Hook {
  private Hook() {}

  /** An operand's {@code EncoderMethod}. */
  @FunctionalInterface
  public interface OperandEncoder {
    /** The field for the operand that starts at {@code index}; empty if it has no encoding. */
    OptionalLong encode(MachineInstruction instruction, int index);
  }

  /** An operand's {@code DecoderMethod}. */
  @FunctionalInterface
  public interface OperandDecoder {
    /** The flat operands that {@code bits} stand for; empty if they are not valid. */
    Optional<List<MachineOperand>> decode(long bits);
  }

  /** A {@code ParserMethod}. */
  @FunctionalInterface
  public interface OperandParser {
    /** The flat operands that come next; empty if the text is something else. */
    Optional<List<MachineOperand>> parse(OperandScanner scanner);
  }

  /** A {@code PrintMethod}. */
  @FunctionalInterface
  public interface OperandPrinter {
    /** Prints the operand that starts at {@code index}. */
    void print(MachineInstruction instruction, int index, String modifier, AsmStream out);
  }

  /** An instruction's {@code DecoderMethod}. */
  @FunctionalInterface
  public interface InstructionDecoder {
    /** The instruction that {@code bits} are, which matched {@code opcode}; empty if not valid. */
    Optional<MachineInstruction> decode(Opcode opcode, long bits);
  }

  /** A {@code PostEncoderMethod}. */
  @FunctionalInterface
  public interface PostEncoder {
    /** The bits of {@code instruction}, given those that its fields make. */
    long adjust(MachineInstruction instruction, long bits);
  }
}
