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

  /** A register that has a class and a number, and is not yet allocated. */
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
  record NoRegister() implements MachineOperand {
    // Spelled out because linking the generated ones would slow every start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof NoRegister;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  /** An integer, sign-extended to 64 bits. */
  record Immediate(long value) implements MachineOperand {
    // Spelled out because linking the generated ones would slow every start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Immediate that && value == that.value;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(value);
    }
  }

  /** A floating-point number, as its bits, so that the payload of a NaN survives. */
  record FloatImmediate(ValueType type, long bits) implements MachineOperand {}

  /** A constant vector: each lane as a sign-extended integer, or as the bits of a float. */
  record VectorImmediate(List<Long> lanes) implements MachineOperand {
    /** Copies the list. */
    public VectorImmediate {
      lanes = List.copyOf(lanes);
    }
  }

  /** A number that depends on an address, which only an assembler or a linker knows. */
  sealed interface Symbolic extends MachineOperand {
    /** The address that the number depends on. */
    Symbol symbol();

    /** The same function of another address. */
    Symbolic withSymbol(Symbol other);
  }

  /**
   * The address of a global, a function or a label, plus a number of bytes.
   *
   * @param name the name in a symbol table: with the target's prefix, and without quotes; empty for
   *     the plain number that a {@code PoolEntry} holds
   */
  record Symbol(String name, long addend) implements Symbolic {
    /** The address itself. */
    public Symbol(String name) {
      this(name, 0);
    }

    @Override
    public Symbol symbol() {
      return this;
    }

    @Override
    public Symbol withSymbol(Symbol other) {
      return other;
    }

    // Spelled out because linking the generated ones would slow every start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Symbol that && name.equals(that.name) && addend == that.addend;
    }

    @Override
    public int hashCode() {
      return 31 * name.hashCode() + Long.hashCode(addend);
    }
  }

  /** A part of an address, such as its upper 20 bits. */
  record Relocated(Relocation relocation, Symbolic whole) implements Symbolic {
    @Override
    public Symbol symbol() {
      return whole.symbol();
    }

    @Override
    public Relocated withSymbol(Symbol other) {
      return new Relocated(relocation, whole.withSymbol(other));
    }

    // Spelled out because linking the generated ones would slow every start.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Relocated that
          && relocation.equals(that.relocation)
          && whole.equals(that.whole);
    }

    @Override
    public int hashCode() {
      return whole.hashCode();
    }
  }
}
