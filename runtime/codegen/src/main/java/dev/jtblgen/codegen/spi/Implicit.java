package dev.jtblgen.codegen.spi;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An implicit operand. It follows an instruction's declared operands, informs the register
 * allocator, and is not printed.
 */
public sealed interface Implicit extends MachineOperand {
  /** The registers that a call or return reads. */
  record Reads(Set<Register> registers) implements Implicit {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Reads that && registers.equals(that.registers);
    }

    // Does not hash the set: the other operands tell calls apart more cheaply.
    @Override
    public int hashCode() {
      return registers.size();
    }
  }

  /** The registers that a call writes: its results, and the registers that it does not preserve. */
  record Clobbers(Set<Register> registers) implements Implicit {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Clobbers that && registers.equals(that.registers);
    }

    // Does not hash the set: the other operands tell calls apart more cheaply.
    @Override
    public int hashCode() {
      return registers.size();
    }
  }

  /** The bytes that a callee removes from the stack. */
  record Pops(long bytes) implements Implicit {}

  /** A sign that the instruction may also write its inputs, as inline assembly does. */
  record UpdatesInputs() implements Implicit {}
}
