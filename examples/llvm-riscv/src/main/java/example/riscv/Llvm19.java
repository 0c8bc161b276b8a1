package example.riscv;

import static dev.jtblgen.mc.assembler.Numbers.signExtend;
import static example.riscv.Base.make;
import static example.riscv.Base.number;

import dev.jtblgen.mc.TargetDescription;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetProvider;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** LLVM 19's RISC-V, with the hooks that later versions call otherwise. */
@TargetDescription("RISCV.td")
public final class Llvm19 implements TargetProvider {
  @Override
  public List<Target> targets() {
    return List.of(
        new RISCVTarget("riscv32", "generic-rv32", Hooks::new),
        new RISCVTarget("riscv64", "generic-rv64", Hooks::new));
  }

  private record Hooks(RISCVSubtarget subtarget) implements Bits, Syntax, Pseudos, Stacks {
    @Override
    public OptionalLong getImmOpValueAsr1(MachineInstruction instruction, int index) {
      return OptionalLong.of(instruction.immediate(index) >> 1);
    }

    @Override
    public Optional<List<MachineOperand>> decodeSImmOperandAndLsl1(long bits, int width) {
      return decodeSImmOperand(bits << 1, width);
    }

    @Override
    public List<MachineOperand> impliedImmzero(Opcode opcode) {
      return List.of(number(0));
    }

    @Override
    public Optional<MachineInstruction> decodeRVCInstrRdRs1UImm(Opcode opcode, long bits) {
      return Optional.of(make(opcode, ZERO, ZERO, number(Bits.shortImmediate(bits))));
    }

    @Override
    public Optional<MachineInstruction> decodeRVCInstrRdSImm(Opcode opcode, long bits) {
      return Optional.of(make(opcode, ZERO, number(signExtend(Bits.shortImmediate(bits), 6))));
    }

    @Override
    public Optional<RISCVSysRegsList.SysReg> systemRegister(String name) {
      return RISCVSysRegsList.lookupSysRegByName(name)
          .or(() -> RISCVSysRegsList.lookupSysRegByAltName(name))
          .or(() -> RISCVSysRegsList.lookupSysRegByDeprecatedName(name));
    }

    @Override
    public boolean isUsual(RISCVSysRegsList.SysReg row) {
      return true;
    }
  }
}
