package dev.jtblgen.mc.instruction;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import org.jspecify.annotations.Nullable;

/** The value of one operand of a {@link MachineInstruction}. */
public sealed interface MachineOperand {
  /** One of the target's registers. */
  record PhysicalRegister(Register register) implements MachineOperand {}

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

  /** An integer, sign-extended to 64 bits. */
  record Immediate(long value) implements MachineOperand {}

  /** A floating-point number, as its bits, so that the payload of a NaN survives. */
  record FloatImmediate(ValueType type, long bits) implements MachineOperand {}

  /** The address of a global, a function or a label, by the name that assembly uses. */
  record Symbol(String name) implements MachineOperand {}
}
