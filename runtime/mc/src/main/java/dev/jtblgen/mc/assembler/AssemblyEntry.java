package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What generated code says of one instruction or alias in an {@link AssemblyTable}. */
public final class AssemblyEntry {
  private final AssemblyTable.Builder table;
  final @Nullable Opcode opcode;
  final String syntax;
  final List<OperandDescriptor> operands = new ArrayList<>();
  final Map<String, OperandStyle> styles = new HashMap<>();
  String bits = "";
  String missing = "";
  String namespace = "";
  int priority = 1;
  boolean isDecoded = true;
  boolean isLastResort;
  @Nullable Step result;
  boolean hasFinalDecoder = true;
  int predicateCount;
  Map<String, Long> presets = Map.of();
  Map<String, MachineOperand> constants = Map.of();
  @Nullable Step compressed;
  @Nullable Decoding decoding;
  @Nullable Adjustment adjustment;

  /** The {@code DecoderMethod} of an instruction. */
  @FunctionalInterface
  public interface Decoding {
    /** The instruction that {@code bits} are, which matched {@code opcode}; empty if not valid. */
    Optional<MachineInstruction> decode(Opcode opcode, long bits);
  }

  /** A {@code PostEncoderMethod}. */
  @FunctionalInterface
  public interface Adjustment {
    /** The bits of {@code instruction}, given those that its fields make. */
    long adjust(MachineInstruction instruction, long bits);
  }

  AssemblyEntry(AssemblyTable.Builder table, @Nullable Opcode opcode, String syntax) {
    this.table = table;
    this.opcode = opcode;
    this.syntax = syntax;
  }

  /**
   * Sets the bits, the highest first, as in {@code "imm[11:0] rs[4:0] 000 ?? (01)"}. A question
   * mark is written as 0 and read as anything. Bits in parentheses should be so, but need not.
   */
  public AssemblyEntry bits(String layout) {
    bits = layout;
    return this;
  }

  /** Names the predicates that must hold. */
  public AssemblyEntry requires(String... predicates) {
    missing = table.missing(predicates);
    predicateCount = predicates.length;
    return this;
  }

  /** Gives an operand a style of the table. */
  public AssemblyEntry styled(String operand, String style) {
    styles.put(operand, table.style(style, 1));
    return this;
  }

  /** Has the decoder try this before the instructions that have no namespace. */
  public AssemblyEntry namespace(String name) {
    namespace = name;
    return this;
  }

  /** Keeps the decoder from giving this instruction. */
  public AssemblyEntry parserOnly() {
    isDecoded = false;
    return this;
  }

  /** Likewise, and the assembler takes it only if no other of its size fits. */
  public AssemblyEntry codeGenOnly() {
    isLastResort = true;
    return parserOnly();
  }

  /** Has a hook make all the operands from all the bits. */
  public AssemblyEntry decodedBy(Decoding hook) {
    decoding = hook;
    return this;
  }

  /** Lets the decoder try the rest of the namespace if an operand is not valid. */
  public AssemblyEntry partlyDecoded() {
    hasFinalDecoder = false;
    return this;
  }

  /** Sets bits of an operand's field that are always 1, and so are not stored. */
  public AssemblyEntry preset(String operand, long ones) {
    presets = new HashMap<>(presets);
    presets.put(operand, ones);
    return this;
  }

  /** Sets an operand that always has one value. */
  public AssemblyEntry constant(String operand, Step.Source value) {
    constants = new HashMap<>(constants);
    constants.put(operand, ((Step.Fixed) value).operand());
    return this;
  }

  /** Has a hook change the bits after they are encoded. */
  public AssemblyEntry adjustedBy(Adjustment hook) {
    adjustment = hook;
    return this;
  }

  /** Appends an operand of an alias. */
  public AssemblyEntry operand(String name, OperandType type) {
    operands.add(new OperandDescriptor(name, type, OptionalInt.empty(), false));
    return this;
  }

  /** Sets the instruction that an alias stands for. */
  public AssemblyEntry standsFor(Opcode instruction, Step.Source... sources) {
    result = new Step(instruction, List.of(sources));
    return this;
  }

  /** Sets the short instruction of a compression. */
  public AssemblyEntry compressedTo(Opcode instruction, Step.Source... sources) {
    compressed = new Step(instruction, List.of(sources));
    return this;
  }

  /** Of the aliases that fit, the highest is printed; one of 0 never is. The default is 1. */
  public AssemblyEntry priority(int emitPriority) {
    priority = emitPriority;
    return this;
  }
}
