package dev.jtblgen.mc.instruction;

import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** What a description says of one instruction. Immutable. */
public final class InstructionDescriptor {
  private final Opcode opcode;
  private final String asmString;
  private final int outputCount;
  private final List<OperandDescriptor> operands;
  private final List<OperandGroup> operandGroups;
  private final List<Register> implicitUses;
  private final List<Register> implicitDefs;
  private final Set<InstructionFlag> flags;

  /** The same, one bit each, since passes test them for every instruction. */
  private final long flagBits;

  private final int size;
  private final long targetFlags;
  private final List<Step> steps;

  InstructionDescriptor(Builder row, RowReader reader) {
    OperandList list = reader.operands(row.operands);
    RowReader.Properties properties = reader.properties(row.properties);
    this.opcode = row.opcode;
    this.asmString = row.asmString;
    this.outputCount = list.outputCount;
    this.operands = List.copyOf(list.operands);
    this.operandGroups = List.copyOf(list.groups);
    this.implicitUses = row.uses;
    this.implicitDefs = row.defs;
    this.flags = properties.flags();
    this.flagBits = bitsOf(flags);
    this.size = row.size;
    this.targetFlags = properties.targetFlags() | row.unnamedFlags;
    this.steps = row.steps;
  }

  InstructionDescriptor(
      AdHocOpcode opcode,
      List<OperandDescriptor> outputs,
      List<OperandDescriptor> inputs,
      List<Register> clobbers,
      int mostBytes) {
    List<OperandDescriptor> all = new ArrayList<>(outputs);
    all.addAll(inputs);
    this.opcode = opcode;
    this.asmString = "";
    this.outputCount = outputs.size();
    this.operands = List.copyOf(all);
    this.operandGroups = List.of();
    this.implicitUses = List.of();
    this.implicitDefs = List.copyOf(clobbers);
    this.flags =
        Set.of(
            InstructionFlag.HAS_SIDE_EFFECTS, InstructionFlag.MAY_LOAD, InstructionFlag.MAY_STORE);
    this.flagBits = bitsOf(flags);
    this.size = mostBytes;
    this.targetFlags = 0;
    this.steps = List.of();
  }

  /** The instruction. */
  public Opcode opcode() {
    return opcode;
  }

  /** Its {@code AsmString}, with every variant. */
  public String asmString() {
    return asmString;
  }

  /** The names that its {@code AsmString} may refer to, in the description's order. */
  public List<OperandGroup> operandGroups() {
    return operandGroups;
  }

  /** How many of the first operands are written. */
  public int outputCount() {
    return outputCount;
  }

  /** The outputs and then the inputs, with compound operands flattened. */
  public List<OperandDescriptor> operands() {
    return operands;
  }

  /** Its {@code Uses}. */
  public List<Register> implicitUses() {
    return implicitUses;
  }

  /** Its {@code Defs}. */
  public List<Register> implicitDefs() {
    return implicitDefs;
  }

  /** Its yes-or-no properties. */
  public Set<InstructionFlag> flags() {
    return flags;
  }

  /** Its size in bytes, or 0 if unknown. */
  public int size() {
    return size;
  }

  /** Its {@code TSFlags}; {@link InstructionInfo#field} reads a field by name. */
  public long targetFlags() {
    return targetFlags;
  }

  /** The instructions that it stands for; empty for a plain one. */
  public List<Step> steps() {
    return steps;
  }

  /** Whether it has steps and no {@code AsmString} of its own. */
  public boolean isReplacedBeforePrinting() {
    return !steps.isEmpty() && asmString.isEmpty();
  }

  /** Whether the instruction has a property. */
  public boolean has(InstructionFlag flag) {
    return (flagBits & bitOf(flag)) != 0;
  }

  @SuppressWarnings("EnumOrdinal")
  private static long bitOf(InstructionFlag flag) {
    return 1L << flag.ordinal();
  }

  private static long bitsOf(Set<InstructionFlag> flags) {
    long bits = 0;
    for (InstructionFlag flag : flags) {
      bits |= bitOf(flag);
    }
    return bits;
  }

  /** The index of the operand called {@code name}, or of the first part of a compound one. */
  public OptionalInt operandIndex(String name) {
    return indexOf(operands, name);
  }

  static OptionalInt indexOf(List<OperandDescriptor> operands, String name) {
    for (int index = 0; index < operands.size(); index++) {
      String candidate = operands.get(index).name();
      if (candidate.equals(name) || candidate.startsWith(name.concat("."))) {
        return OptionalInt.of(index);
      }
    }
    return OptionalInt.empty();
  }

  @Override
  public String toString() {
    return opcode.name() + operands;
  }

  /** One row of a table. For generated code. */
  public static final class Builder {
    final Opcode opcode;
    private final String asmString;
    private final String operands;
    private final String properties;
    private List<Step> steps = List.of();
    private List<Register> uses = List.of();
    private List<Register> defs = List.of();
    private int size;
    private long unnamedFlags;

    Builder(Opcode opcode, String asmString, String operands, String properties) {
      this.opcode = opcode;
      this.asmString = asmString;
      this.operands = operands;
      this.properties = properties;
    }

    /** Sets the registers that are read without being operands. */
    public Builder uses(Register... registers) {
      uses = List.of(registers);
      return this;
    }

    /** Sets the registers that are written without being operands. */
    public Builder defs(Register... registers) {
      defs = List.of(registers);
      return this;
    }

    /** Sets the size in bytes. */
    public Builder size(int bytes) {
      size = bytes;
      return this;
    }

    /** Sets the bits of {@code TSFlags} that belong to no named field. */
    public Builder unnamedFlags(long bits) {
      unnamedFlags = bits;
      return this;
    }

    /** Appends an instruction that this one stands for. */
    public Builder step(Opcode step, Step.Source... sources) {
      List<Step> all = new ArrayList<>(steps);
      all.add(new Step(step, List.of(sources)));
      steps = List.copyOf(all);
      return this;
    }
  }
}
