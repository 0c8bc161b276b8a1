package dev.jtblgen.mc.instruction;

import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An opcode and its operands, with the memory that it touches and the source that it came from. Two
 * instructions are equal if their opcodes and operands are. Immutable.
 */
public final class MachineInstruction {
  private final Opcode opcode;
  private final Operands operands;
  private final List<MemoryOperand> memory;
  private final @Nullable SourcePosition position;

  /** An instruction with no memory operands and no position. */
  public MachineInstruction(Opcode opcode, List<MachineOperand> operands) {
    this(opcode, operands, List.of(), null);
  }

  /** Takes what the accessors of the same names give. */
  public MachineInstruction(
      Opcode opcode,
      List<MachineOperand> operands,
      List<MemoryOperand> memory,
      @Nullable SourcePosition position) {
    this.opcode = opcode;
    this.operands = Operands.copyOf(operands);
    this.memory = List.copyOf(memory);
    this.position = position;
  }

  /** Makes an instruction. */
  public static MachineInstruction of(Opcode opcode, MachineOperand... operands) {
    return new MachineInstruction(opcode, List.of(operands));
  }

  /** Which instruction of the target this is. */
  public Opcode opcode() {
    return opcode;
  }

  /** The operands, in the order of {@link InstructionDescriptor#operands}. */
  public List<MachineOperand> operands() {
    return operands;
  }

  /**
   * The loads, stores and atomic updates that the instruction was selected for. If there are none,
   * only its descriptor says whether it touches memory.
   */
  public List<MemoryOperand> memory() {
    return memory;
  }

  /** What the instruction was compiled from. A prologue and spill code have no position. */
  public Optional<SourcePosition> position() {
    return Optional.ofNullable(position);
  }

  /** The operand at {@code index}. */
  public MachineOperand operand(int index) {
    return operands.get(index);
  }

  /** The value of the operand at {@code index}, which must be an integer. */
  public long immediate(int index) {
    if (operand(index) instanceof MachineOperand.Immediate immediate) {
      return immediate.value();
    }
    throw new IllegalArgumentException("operand " + index + " of " + opcode + " is not an integer");
  }

  /** The register at {@code index}, which must be one of the target's. */
  public Register register(int index) {
    if (operand(index) instanceof MachineOperand.PhysicalRegister physical) {
      return physical.register();
    }
    throw new IllegalArgumentException("operand " + index + " of " + opcode + " is not a register");
  }

  /** The same instruction with other operands. It keeps its memory operands and its position. */
  public MachineInstruction withOperands(List<MachineOperand> others) {
    return new MachineInstruction(opcode, others, memory, position);
  }

  /** The same instruction with another operand at {@code index}. */
  public MachineInstruction withOperand(int index, MachineOperand other) {
    return withOperands(operands.with(index, other));
  }

  /** The same instruction with one more operand. */
  public MachineInstruction plus(MachineOperand operand) {
    List<MachineOperand> longer = new ArrayList<>(operands);
    longer.add(operand);
    return withOperands(longer);
  }

  /** The same instruction with one more memory operand. */
  public MachineInstruction accessing(MemoryOperand access) {
    List<MemoryOperand> longer = new ArrayList<>(memory);
    longer.add(access);
    return new MachineInstruction(opcode, operands, longer, position);
  }

  /**
   * A copy with the source position of {@code original}, for an instruction that was made from it.
   */
  public MachineInstruction locatedAt(MachineInstruction original) {
    return new MachineInstruction(opcode, operands, memory, original.position);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MachineInstruction that
        && opcode.equals(that.opcode)
        && operands.equals(that.operands);
  }

  @Override
  public int hashCode() {
    return 31 * opcode.hashCode() + operands.hashCode();
  }

  @Override
  public String toString() {
    return "MachineInstruction[opcode=" + opcode + ", operands=" + operands + "]";
  }
}
