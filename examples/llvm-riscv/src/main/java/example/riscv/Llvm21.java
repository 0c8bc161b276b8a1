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

/** LLVM 21's RISC-V. It is built in place of {@code Llvm19} for any later tree. */
@TargetDescription("RISCV.td")
public final class Llvm21 implements TargetProvider {
  @Override
  public List<Target> targets() {
    return List.of(
        new RISCVTarget("riscv32", "generic-rv32", Hooks::new),
        new RISCVTarget("riscv64", "generic-rv64", Hooks::new));
  }

  @SuppressWarnings("MissingOverride") // So it compiles for a version that lacks one of these.
  private record Hooks(RISCVSubtarget subtarget) implements Bits, Syntax, Pseudos {
    public OptionalLong getImmOpValueAsrN(MachineInstruction instruction, int index, int zeros) {
      return OptionalLong.of(instruction.immediate(index) >> zeros);
    }

    public Optional<List<MachineOperand>> decodeSImmOperandAndLslN(
        long bits, int width, int zeros) {
      return decodeSImmOperand(bits << zeros, width);
    }

    public Optional<List<MachineOperand>> decodeUImmLog2XLenOperand(long bits) {
      return decodeUImmOperand(bits, isArch64Bit() ? 6 : 5);
    }

    public Optional<List<MachineOperand>> decodeUImmLog2XLenNonZeroOperand(long bits) {
      return bits == 0 ? Optional.empty() : decodeUImmLog2XLenOperand(bits);
    }

    public Optional<List<MachineOperand>> DecodeVMV0RegisterClass(long bits) {
      return bits == 0 ? decodeVMaskReg(bits) : Optional.empty();
    }

    public Optional<MachineInstruction> decodeRVCInstrRdSImm6(Opcode opcode, long bits) {
      return Optional.of(make(opcode, ZERO, number(signExtend(Bits.shortImmediate(bits), 6))));
    }

    public Optional<MachineInstruction> decodeRVCInstrRdCLUIImm(Opcode opcode, long bits) {
      return decodeCLUIImmOperand(Bits.shortImmediate(bits))
          .map(it -> make(opcode, ZERO, it.get(0)));
    }

    public Optional<MachineInstruction> decodeRVCInstrRdRs1UImmLog2XLenNonZero(
        Opcode opcode, long bits) {
      return decodeUImmLog2XLenNonZeroOperand(Bits.shortImmediate(bits))
          .map(it -> make(opcode, ZERO, ZERO, it.get(0)));
    }

    public Optional<List<MachineOperand>> decodeCLUIImmOperand(long bits) {
      return bits == 0 ? Optional.empty() : Bits.super.decodeCLUIImmOperand(bits);
    }

    public Optional<RISCVSysRegsList.SysReg> systemRegister(String name) {
      return RISCVSysRegsList.lookupSysRegByName(name);
    }

    public boolean isUsual(RISCVSysRegsList.SysReg row) {
      return !row.isAltName() && !row.isDeprecatedName();
    }
  }
}
