package dev.jtblgen.mc.instruction;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.SubRegisterIndex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The value of one operand of a {@link MachineInstruction}. Only jtblgen implements it, and later
 * releases may add kinds.
 */
public interface MachineOperand {
  /** One of the target's registers. */
  record PhysicalRegister(Register register) implements MachineOperand {
    // Spelled out because linking the generated ones would slow every start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof PhysicalRegister that && register.equals(that.register);
    }

    @Override
    public int hashCode() {
      return register.hashCode();
    }
  }

  /** A register that has a class and a number, but no place. */
  record VirtualRegister(RegisterClass registerClass, int number) implements MachineOperand {
    // Spelled out because the allocator's maps make these hot before the JIT has warmed up.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof VirtualRegister that
          && number == that.number
          && registerClass.equals(that.registerClass);
    }

    @Override
    public int hashCode() {
      return number;
    }
  }

  /** Some of the lanes of a virtual register. Writing it leaves the others as they are. */
  record Part(VirtualRegister whole, SubRegisterIndex index) implements MachineOperand {}

  /** The absence of a register, as in a vector instruction that has no mask. */
  record NoRegister() implements MachineOperand {}

  /** An integer, sign-extended to 64 bits. */
  record Immediate(long value) implements MachineOperand {}

  /** A floating-point number, as its bits, so that the payload of a NaN survives. */
  record FloatImmediate(ValueType type, long bits) implements MachineOperand {}

  /** A constant vector: each lane as a sign-extended integer, or as the bits of a float. */
  record VectorImmediate(List<Long> lanes) implements MachineOperand {
    /** Copies the list. */
    public VectorImmediate {
      lanes = List.copyOf(lanes);
    }
  }

  /** The address of a global, a function or a label, by the name that assembly uses. */
  record Symbol(String name) implements MachineOperand {}
}
