package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A kind of operand that is spelled as words or that has hooks. Filled in by generated code. */
public final class OperandStyle {
  final int parts;
  final Map<Long, String> spellings = new LinkedHashMap<>();
  @Nullable Encoding encoding;
  @Nullable Decoding decoding;
  @Nullable Parsing parsing;
  @Nullable Printing printing;

  /** An {@code EncoderMethod}. */
  @FunctionalInterface
  public interface Encoding {
    /** The field for the operand that starts at {@code index}; empty if it has no encoding. */
    OptionalLong encode(MachineInstruction instruction, int index);
  }

  /** A {@code DecoderMethod}. */
  @FunctionalInterface
  public interface Decoding {
    /** The flat operands that {@code bits} stand for; empty if they are not valid. */
    Optional<List<MachineOperand>> decode(long bits);
  }

  /** A {@code ParserMethod}. */
  @FunctionalInterface
  public interface Parsing {
    /** The flat operands that come next; empty if the text is something else. */
    Optional<List<MachineOperand>> parse(OperandScanner scanner);
  }

  /** A {@code PrintMethod}. */
  @FunctionalInterface
  public interface Printing {
    /** Prints the operand that starts at {@code index}. */
    void print(MachineInstruction instruction, int index, String modifier, AsmStream out);
  }

  OperandStyle(int parts) {
    this.parts = parts;
  }

  /** Adds a case of an enumeration. */
  public OperandStyle spelled(long value, String spelling) {
    spellings.put(value, spelling);
    return this;
  }

  /** Sets the hook that encodes. */
  public OperandStyle encodedBy(Encoding hook) {
    encoding = hook;
    return this;
  }

  /** Sets the hook that decodes. */
  public OperandStyle decodedBy(Decoding hook) {
    decoding = hook;
    return this;
  }

  /** Sets the hook that parses. */
  public OperandStyle parsedBy(Parsing hook) {
    parsing = hook;
    return this;
  }

  /** Sets the hook that prints the operand in an alias. */
  public OperandStyle printedBy(Printing hook) {
    printing = hook;
    return this;
  }
}
