package example.riscv;

import dev.jtblgen.mc.hooks.Operands;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.registry.Target;
import java.util.List;
import java.util.function.Function;

/** What the hooks of every job share. */
interface Base extends RISCVHooks {
  MachineOperand ZERO = register(RISCVRegister.X0);
  MachineOperand MASK = register(RISCVRegister.V0);
  MachineOperand NO_MASK = new MachineOperand.NoRegister();

  RISCVSubtarget subtarget();

  @Override
  default boolean isArch64Bit() {
    return subtarget().has(RISCVFeature.Feature64Bit);
  }

  static List<Target> targets(Function<RISCVSubtarget, RISCVHooks> hooks) {
    return List.of(
        new RISCVTarget("riscv32", "generic-rv32", hooks),
        new RISCVTarget("riscv64", "generic-rv64", hooks));
  }

  static MachineOperand number(long value) {
    return new MachineOperand.Immediate(value);
  }

  static MachineOperand register(Register register) {
    return new MachineOperand.PhysicalRegister(register);
  }

  /** The integer register that the lowest five of {@code bits} name. */
  static MachineOperand x(long bits) {
    return register(
        Operands.register(RISCVRegisterInfo.TABLE, RISCVRegisterClass.GPR, bits & 31)
            .orElseThrow());
  }

  static MachineInstruction make(Opcode opcode, MachineOperand... operands) {
    return MachineInstruction.of(opcode, operands);
  }
}
