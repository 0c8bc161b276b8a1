package example.riscv;

import dev.jtblgen.mc.TargetDescription;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetProvider;
import java.util.List;
import java.util.Optional;

/** LLVM 19's RISC-V, whose table of system registers has columns for other names. */
@TargetDescription("RISCV.td")
public final class Llvm19 implements TargetProvider {
  @Override
  public List<Target> targets() {
    return Base.targets(Hooks::new);
  }

  private record Hooks(RISCVSubtarget subtarget) implements Bits, Syntax, Pseudos, Stacks {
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
