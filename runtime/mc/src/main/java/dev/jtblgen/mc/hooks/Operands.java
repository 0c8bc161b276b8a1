package dev.jtblgen.mc.hooks;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.List;
import java.util.Optional;

/** Short ways for a hook to give its result. */
public final class Operands {
  private Operands() {}

  /** An operand that is one number. */
  public static Optional<List<MachineOperand>> of(long value) {
    return Optional.of(List.of(new MachineOperand.Immediate(value)));
  }

  /** An operand that is one register. */
  public static Optional<List<MachineOperand>> of(Register register) {
    return Optional.of(List.of(new MachineOperand.PhysicalRegister(register)));
  }

  /** The first member of a class that has an {@code HWEncoding}. */
  public static Optional<Register> register(
      RegisterInfo registers, RegisterClass registerClass, long encoding) {
    for (Register member : registers.describe(registerClass).members()) {
      if (registers.describe(member).encoding() == encoding) {
        return Optional.of(member);
      }
    }
    return Optional.empty();
  }
}
