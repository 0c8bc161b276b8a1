package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.StandardOpcode;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An instruction with its slot number, and the lanes that it reads and writes. This package calls
 * it a step.
 */
final class NumberedInstruction {
  // The slots of an instruction. Spill code has its slots from the start, so nothing is renumbered.
  static final int RELOAD = 0;
  static final int READ = 1;
  static final int WRITE = 2;
  static final int STORE = 3;
  static final int SLOTS = 4;

  final MachineInstruction instruction;
  final InstructionDescriptor descriptor;
  final Block block;
  final int slot;
  final boolean isMove;
  final boolean updatesInputs;

  /** How many calls its block has made before it. */
  final int callsBefore;

  // These are set once, by Code. A function has many steps, and most of their lists are short.
  List<VirtualOperand> mentions = List.of();

  /** In the order of the operands, so that a move's first writes match its first reads. */
  Lane[] reads = Lane.NONE;

  Lane[] writes = Lane.NONE;

  /** Which of {@link #writes} happen before the inputs are read; null if none. */
  @Nullable BitSet earlyWrites;

  /**
   * Whether the inputs stay live through the writes, since a tied output cannot be an early
   * clobber.
   */
  boolean holdsInputs;

  NumberedInstruction(
      MachineInstruction instruction,
      InstructionDescriptor descriptor,
      Block block,
      boolean isMove) {
    this.instruction = instruction;
    this.descriptor = descriptor;
    this.block = block;
    this.slot = block.slotOf(block.steps.size());
    this.isMove = isMove;
    this.updatesInputs =
        !instruction.operands().isEmpty()
            && instruction.operand(instruction.operands().size() - 1)
                instanceof Implicit.UpdatesInputs;
    NumberedInstruction previous =
        block.steps.isEmpty() ? null : block.steps.get(block.steps.size() - 1);
    this.callsBefore =
        previous == null
            ? 0
            : previous.callsBefore + (previous.descriptor.has(InstructionFlag.IS_CALL) ? 1 : 0);
  }

  /** Whether it copies one virtual register, or part, to another with as many lanes. */
  boolean isCopy() {
    return isMove
        && mentions.size() == 2
        && mentions.get(0).span.count() == mentions.get(1).span.count();
  }

  boolean isImplicitDef() {
    return instruction.opcode() == StandardOpcode.IMPLICIT_DEF;
  }

  boolean endsBlock() {
    return descriptor.has(InstructionFlag.IS_TERMINATOR)
        || descriptor.has(InstructionFlag.IS_BRANCH)
        || descriptor.has(InstructionFlag.IS_RETURN);
  }

  boolean isTied(int output) {
    return descriptor.operands().stream().anyMatch(each -> each.tiedTo().orElse(-1) == output);
  }

  /** Whether it makes a constant, and may be repeated anywhere instead of being kept. */
  boolean isRematerializable() {
    return (descriptor.has(InstructionFlag.IS_RE_MATERIALIZABLE)
            || descriptor.has(InstructionFlag.IS_AS_CHEAP_AS_A_MOVE))
        && !descriptor.has(InstructionFlag.HAS_SIDE_EFFECTS)
        && !descriptor.has(InstructionFlag.MAY_LOAD)
        && !descriptor.has(InstructionFlag.MAY_STORE)
        && descriptor.outputCount() == 1
        && descriptor.implicitUses().isEmpty()
        && instruction.operand(0) instanceof MachineOperand.VirtualRegister
        // It may change flags, but no other register that holds values.
        && (descriptor.implicitDefs().isEmpty()
            || (mentions.size() == 1 && writes.length == mentions.get(0).span.count()))
        && instruction.operands().stream().skip(1).allMatch(NumberedInstruction::isConstant);
  }

  private static boolean isConstant(MachineOperand operand) {
    return operand instanceof MachineOperand.Immediate
        || operand instanceof MachineOperand.FloatImmediate
        || operand instanceof MachineOperand.Symbolic;
  }
}
