package example.riscv;

import dev.jtblgen.mc.TargetDescription;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetProvider;
import java.util.List;
import java.util.Optional;

/** LLVM 21's RISC-V. It is built in place of {@code Llvm19} for any later tree. */
@TargetDescription("RISCV.td")
public final class Llvm21 implements TargetProvider {
  @Override
  public List<Target> targets() {
    return Base.targets(Hooks::new);
  }

  private record Hooks(RISCVSubtarget subtarget) implements Bits, Syntax, Pseudos, Stacks {
    @Override
    public Optional<List<MachineOperand>> decodeCLUIImmOperand(long bits) {
      return bits == 0 ? Optional.empty() : Bits.super.decodeCLUIImmOperand(bits);
    }

    @Override
    public Optional<RISCVSysRegsList.SysReg> systemRegister(String name) {
      return RISCVSysRegsList.lookupSysRegByName(name);
    }

    @Override
    public boolean isUsual(RISCVSysRegsList.SysReg row) {
      return !row.isAltName() && !row.isDeprecatedName();
    }
  }
}
