package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.hooks.Hook;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.internal.table.Draft;
import java.util.HashMap;
import java.util.List;

/**
 * One instruction or alias of an {@link AssemblyTable}. For generated code, which gets it from the
 * table's builder.
 */
public final class AssemblyEntry {
  private final AssemblyTable.Builder table;
  private final Draft draft;

  AssemblyEntry(AssemblyTable.Builder table, Draft draft) {
    this.table = table;
    this.draft = draft;
  }

  /**
   * Sets the bits, the highest first, as in {@code "imm[11:0] rs[4:0] 000 ?? (01)"}. A question
   * mark is written as 0 and read as anything. Bits in parentheses are written as given, but other
   * values still decode.
   */
  public AssemblyEntry bits(String layout) {
    draft.bits = layout;
    return this;
  }

  /** Names the predicates that must hold. */
  public AssemblyEntry requires(String... predicates) {
    draft.missing = table.missing(predicates);
    draft.predicateCount = predicates.length;
    return this;
  }

  /** Gives an operand a style of the table. */
  public AssemblyEntry styled(String operand, String style) {
    draft.styles.put(operand, table.styleNamed(style, 1));
    return this;
  }

  /**
   * Puts the instruction in a decoder namespace, which is tried before the instructions that have
   * none.
   */
  public AssemblyEntry namespace(String name) {
    draft.namespace = name;
    return this;
  }

  /** Keeps the decoder from giving this instruction. */
  public AssemblyEntry parserOnly() {
    draft.isDecoded = false;
    return this;
  }

  /**
   * Keeps the decoder from giving this instruction. The assembler chooses it only if no other
   * instruction of its size fits.
   */
  public AssemblyEntry codeGenOnly() {
    draft.isLastResort = true;
    return parserOnly();
  }

  /** Keeps the assembler from reading an alias. */
  public AssemblyEntry writerOnly() {
    draft.isRead = false;
    return this;
  }

  /**
   * Marks an encoding that also depends on C++ which the description does not name. The instruction
   * is decoded only if the hooks implement {@code finishDecoding}.
   */
  public AssemblyEntry unfinished() {
    draft.isUnfinished = true;
    return this;
  }

  /** Sets a hook that decodes all the operands from the whole instruction. */
  public AssemblyEntry decodedBy(Hook.InstructionDecoder hook) {
    draft.decoding = hook;
    return this;
  }

  /** Lets the decoder try the rest of the namespace if an operand is not valid. */
  public AssemblyEntry partlyDecoded() {
    draft.hasFinalDecoder = false;
    return this;
  }

  /** Sets bits of an operand's field that are always 1, and so are not stored. */
  public AssemblyEntry preset(String operand, long ones) {
    draft.presets = new HashMap<>(draft.presets);
    draft.presets.put(operand, ones);
    return this;
  }

  /** Sets an operand that always has one value. */
  public AssemblyEntry constant(String operand, Step.Source value) {
    draft.constants = new HashMap<>(draft.constants);
    draft.constants.put(operand, ((Step.Fixed) value).operand());
    return this;
  }

  /** Sets a hook that changes the bits after they are encoded. */
  public AssemblyEntry adjustedBy(Hook.PostEncoder hook) {
    draft.adjustment = hook;
    return this;
  }

  /** Appends an operand of an alias. */
  public AssemblyEntry operand(String name, OperandType type) {
    draft.operands.add(OperandDescriptor.of(name, type));
    return this;
  }

  /** Sets the instruction that an alias stands for. */
  public AssemblyEntry standsFor(Opcode instruction, Step.Source... sources) {
    draft.result = new Step(instruction, List.of(sources));
    return this;
  }

  /** Sets the short instruction of a compression. */
  public AssemblyEntry compressedTo(Opcode instruction, Step.Source... sources) {
    draft.compressed = new Step(instruction, List.of(sources));
    return this;
  }

  /**
   * Sets the priority of an alias, which is 1 by default. The matching alias with the highest
   * priority is printed, and an alias with priority 0 is never printed.
   */
  public AssemblyEntry priority(int emitPriority) {
    draft.priority = emitPriority;
    return this;
  }
}
