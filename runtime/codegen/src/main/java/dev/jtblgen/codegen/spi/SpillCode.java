package dev.jtblgen.codegen.spi;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.List;

/**
 * Makes the spill slots of one function, and the code that stores and reloads them. It is called
 * after all registers are assigned, so its instructions may change only their destination and
 * reserved registers.
 */
public interface SpillCode {
  /** Makes room for a register of a class, and returns a number for it. Slots are reused. */
  int newSlot(RegisterClass registerClass);

  /** Copies {@code from} to a slot that was made for {@code registerClass}. */
  List<MachineInstruction> store(int slot, Register from, RegisterClass registerClass);

  /** Copies a slot back, perhaps to another register of the class. */
  List<MachineInstruction> reload(Register to, int slot, RegisterClass registerClass);
}
