package dev.jtblgen.mc.instruction;

import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** What a description says of one instruction. Immutable. */
public final class InstructionDescriptor {
  private final Opcode opcode;
  private final int outputCount;
  private final List<OperandDescriptor> operands;
  private final List<Register> implicitUses;
  private final List<Register> implicitDefs;
  private final Set<InstructionFlag> flags;
  private final int size;
  private final long targetFlags;
  private final List<Step> steps;
  private final boolean isReplacedBeforePrinting;

  private InstructionDescriptor(
      Opcode opcode,
      int outputCount,
      List<OperandDescriptor> operands,
      List<Register> implicitUses,
      List<Register> implicitDefs,
      Set<InstructionFlag> flags,
      int size,
      long targetFlags,
      List<Step> steps,
      boolean isReplacedBeforePrinting) {
    this.opcode = opcode;
    this.outputCount = outputCount;
    this.operands = operands;
    this.implicitUses = implicitUses;
    this.implicitDefs = implicitDefs;
    this.flags = flags;
    this.size = size;
    this.targetFlags = targetFlags;
    this.steps = steps;
    this.isReplacedBeforePrinting = isReplacedBeforePrinting;
  }

  /** The instruction. */
  public Opcode opcode() {
    return opcode;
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

  /** Its {@code TSFlags}; the generated instruction info names the fields. */
  public long targetFlags() {
    return targetFlags;
  }

  /** The instructions that it stands for; empty for a plain one. */
  public List<Step> steps() {
    return steps;
  }

  /** Whether it has steps and no {@code AsmString} of its own. */
  public boolean isReplacedBeforePrinting() {
    return isReplacedBeforePrinting;
  }

  /** Whether the instruction has a property. */
  public boolean has(InstructionFlag flag) {
    return flags.contains(flag);
  }

  /** The index of the operand called {@code name}, or of the first part of a compound one. */
  public OptionalInt operandIndex(String name) {
    return indexOf(operands, name);
  }

  private static OptionalInt indexOf(List<OperandDescriptor> operands, String name) {
    for (int index = 0; index < operands.size(); index++) {
      String candidate = operands.get(index).name();
      if (candidate.equals(name) || candidate.startsWith(name + ".")) {
        return OptionalInt.of(index);
      }
    }
    return OptionalInt.empty();
  }

  @Override
  public String toString() {
    return opcode.name() + operands;
  }

  /** For generated code. */
  public static final class Builder {
    private final Opcode opcode;
    private final List<OperandDescriptor> operands = new ArrayList<>();
    private final Set<InstructionFlag> flags = EnumSet.noneOf(InstructionFlag.class);
    private final List<Step> steps = new ArrayList<>();
    private boolean isReplacedBeforePrinting;
    private int outputCount;
    private List<Register> uses = List.of();
    private List<Register> defs = List.of();
    private int size;
    private long targetFlags;

    Builder(Opcode opcode) {
      this.opcode = opcode;
    }

    /** Appends an output. All outputs come before the inputs. */
    public Builder out(String name, OperandType type) {
      outputCount++;
      return in(name, type);
    }

    /** Appends an input. */
    public Builder in(String name, OperandType type) {
      operands.add(OperandDescriptor.of(name, type));
      return this;
    }

    /** Ties the last operand to an earlier one. */
    public Builder tiedTo(String output) {
      OperandDescriptor last = operands.remove(operands.size() - 1);
      operands.add(
          new OperandDescriptor(last.name(), last.type(), indexOf(operands, output), false));
      return this;
    }

    /** Marks the last operand as written early. */
    public Builder earlyClobber() {
      OperandDescriptor last = operands.remove(operands.size() - 1);
      operands.add(new OperandDescriptor(last.name(), last.type(), last.tiedTo(), true));
      return this;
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

    /** Adds properties. */
    public Builder flags(InstructionFlag... more) {
      Collections.addAll(flags, more);
      return this;
    }

    /** Sets the size in bytes. */
    public Builder size(int bytes) {
      size = bytes;
      return this;
    }

    /** Sets {@code TSFlags}. */
    public Builder targetFlags(long bits) {
      targetFlags = bits;
      return this;
    }

    /** Appends an instruction that this one stands for. */
    public Builder step(Opcode step, Step.Source... sources) {
      steps.add(new Step(step, List.of(sources)));
      return this;
    }

    /** Says that the steps are printed in the instruction's place. */
    public Builder replacedBeforePrinting() {
      isReplacedBeforePrinting = true;
      return this;
    }

    InstructionDescriptor build() {
      return new InstructionDescriptor(
          opcode,
          outputCount,
          List.copyOf(operands),
          uses,
          defs,
          Collections.unmodifiableSet(EnumSet.copyOf(flags)),
          size,
          targetFlags,
          List.copyOf(steps),
          isReplacedBeforePrinting);
    }
  }
}
