package dev.jtblgen.mc.assembler;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A kind of operand that is spelled as words or that has hooks. Filled in by generated code. */
public final class OperandStyle {
  final int parts;
  final Map<Long, String> spellings = new LinkedHashMap<>();
  @Nullable Encoding encoding;
  @Nullable Decoding decoding;
  @Nullable Parsing parsing;
  @Nullable Printing printing;
  @Nullable LongPredicate validity;
  @Nullable LongPredicate condition;
  @Nullable Supplier<List<MachineOperand>> fallback;
  @Nullable Function<Opcode, List<MachineOperand>> implied;
  boolean isUnsigned;
  private final String name;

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

  OperandStyle(String name, int parts) {
    this.name = name;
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

  /** Sets the {@code MCOperandPredicate}, which aliases, compressions and the assembler ask. */
  public OperandStyle validIf(LongPredicate test) {
    validity = test;
    return this;
  }

  /** Sets a test that only the assembler asks. */
  public OperandStyle assembledIf(LongPredicate test) {
    condition = test;
    return this;
  }

  /** Lets assembly leave the operand out, and sets the hook that then gives its parts. */
  public OperandStyle optional(Supplier<List<MachineOperand>> hook) {
    fallback = hook;
    return this;
  }

  /** Sets the hook that gives its parts in an instruction that has no bits for them. */
  public OperandStyle impliedBy(Function<Opcode, List<MachineOperand>> hook) {
    implied = hook;
    return this;
  }

  /** Keeps negative numbers out of its field. */
  public OperandStyle unsigned() {
    isUnsigned = true;
    return this;
  }

  boolean takes(long value) {
    return (validity == null || validity.test(value))
        && (condition == null || condition.test(value));
  }

  /** What the decoding hook makes of {@code bits}, or null if they are not valid. */
  @Nullable List<MachineOperand> decode(long bits) {
    List<MachineOperand> found = requireNonNull(decoding).decode(bits).orElse(null);
    return found == null ? null : counted(found);
  }

  List<MachineOperand> impliedParts(Form owner) {
    return counted(requireNonNull(implied).apply(owner.descriptor.opcode()));
  }

  /** What a hook gave, which must be one operand for each part. */
  List<MachineOperand> counted(List<MachineOperand> given) {
    if (given.size() != parts) {
      throw new IllegalStateException(
          "a hook of " + name + " gave " + given + " for " + parts + " operands");
    }
    return given;
  }
}
