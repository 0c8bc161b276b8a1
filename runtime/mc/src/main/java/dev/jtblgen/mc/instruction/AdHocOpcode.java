package dev.jtblgen.mc.instruction;

import dev.jtblgen.mc.register.Register;
import java.util.List;
import java.util.OptionalInt;

/**
 * An opcode that is in no table, such as that of one statement of inline assembly. It describes
 * itself, so passes treat its instruction like any other that has side effects.
 */
public abstract class AdHocOpcode implements Opcode {
  private final InstructionDescriptor descriptor;

  /**
   * Takes the contents of the opcode's descriptor.
   *
   * @param clobbers the registers that it may write without their being operands
   * @param mostBytes a bound on its size
   */
  @SuppressWarnings("this-escape")
  protected AdHocOpcode(
      List<OperandDescriptor> outputs,
      List<OperandDescriptor> inputs,
      List<Register> clobbers,
      int mostBytes) {
    descriptor = new InstructionDescriptor(this, outputs, inputs, clobbers, mostBytes);
  }

  /** What {@link InstructionInfo#describe} gives for this opcode. */
  public final InstructionDescriptor descriptor() {
    return descriptor;
  }

  /** Describes an output. */
  public static OperandDescriptor output(OperandType type, boolean isEarlyClobber) {
    return new OperandDescriptor("output", type, OptionalInt.empty(), isEarlyClobber);
  }

  /** Describes an input that has the register of an output. */
  public static OperandDescriptor tiedInput(OperandType type, int output) {
    return new OperandDescriptor("input", type, OptionalInt.of(output), false);
  }
}
