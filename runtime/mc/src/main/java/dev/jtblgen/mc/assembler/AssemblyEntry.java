package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  OperandStyle.@Nullable Decoding decoding;
  @Nullable Adjustment adjustment;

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
  public AssemblyEntry decodedBy(OperandStyle.Decoding hook) {
    decoding = hook;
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

  /** Of the aliases that fit, the highest is printed; one of 0 never is. The default is 1. */
  public AssemblyEntry priority(int emitPriority) {
    priority = emitPriority;
    return this;
  }
}
