package dev.jtblgen.mc.instruction;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The instructions of one target. Immutable. */
public final class InstructionInfo {
  private final Map<Opcode, InstructionDescriptor> instructions = new LinkedHashMap<>();

  private final InstructionDescriptor implicitDef =
      new InstructionDescriptor.Builder(StandardOpcode.IMPLICIT_DEF)
          .out("value", OperandType.anyRegister())
          .flags(InstructionFlag.IS_PSEUDO)
          .build();

  private InstructionInfo(Builder builder) {
    for (InstructionDescriptor.Builder unfinished : builder.instructions) {
      InstructionDescriptor descriptor = unfinished.build();
      instructions.put(descriptor.opcode(), descriptor);
    }
  }

  /** Every instruction, in name order. */
  public List<InstructionDescriptor> instructions() {
    return List.copyOf(instructions.values());
  }

  /** Describes one of this target's instructions, or {@link StandardOpcode#IMPLICIT_DEF}. */
  public InstructionDescriptor describe(Opcode opcode) {
    return opcode == StandardOpcode.IMPLICIT_DEF
        ? implicitDef
        : requireNonNull(instructions.get(opcode), "an opcode of another target");
  }

  /**
   * The instructions that one with {@code Steps} stands for. Each of them can be printed: a step
   * that has no {@code AsmString} is replaced in turn.
   */
  public Optional<List<MachineInstruction>> steps(MachineInstruction instruction) {
    List<Step> steps = describe(instruction.opcode()).steps();
    if (steps.isEmpty()) {
      return Optional.empty();
    }
    List<MachineInstruction> printable = new ArrayList<>();
    for (Step step : steps) {
      MachineInstruction next = step.of(instruction);
      printable.addAll(
          describe(step.opcode()).isReplacedBeforePrinting()
              ? steps(next).orElseThrow()
              : List.of(next));
    }
    return Optional.of(List.copyOf(printable));
  }

  /** Filled in by generated code. */
  public static final class Builder {
    private final List<InstructionDescriptor.Builder> instructions = new ArrayList<>();

    /** Starts with no instructions. */
    public Builder() {}

    /** Adds an instruction. */
    public InstructionDescriptor.Builder instruction(Opcode opcode) {
      InstructionDescriptor.Builder added = new InstructionDescriptor.Builder(opcode);
      instructions.add(added);
      return added;
    }

    /** The finished table. */
    public InstructionInfo build() {
      return new InstructionInfo(this);
    }
  }
}
