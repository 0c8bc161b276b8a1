package dev.jtblgen.codegen.spi;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.List;

/**
 * Where one function keeps the values that do not fit in registers. It is asked once every register
 * is chosen, so its instructions may change nothing but their destination and reserved registers.
 */
public interface SpillCode {
  /** Makes room for a register of a class, and returns a number for it. Slots are reused. */
  int newSlot(RegisterClass registerClass);

  /** Copies {@code from} to a slot that was made for {@code registerClass}. */
  List<MachineInstruction> store(int slot, Register from, RegisterClass registerClass);

  /** Copies a slot back, perhaps to another register of the class. */
  List<MachineInstruction> reload(Register to, int slot, RegisterClass registerClass);
}
