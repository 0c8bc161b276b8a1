package example.loongarch;

import dev.jtblgen.mc.TargetDescription;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetProvider;
import java.util.List;

/** LLVM's LoongArch, as an assembler and a disassembler. */
@TargetDescription("LoongArch.td")
public final class LoongArch implements TargetProvider {
  @Override
  public List<Target> targets() {
    return List.of(
        new LoongArchTarget("loongarch32", "generic-la32", subtarget -> new Hooks()),
        new LoongArchTarget("loongarch64", "generic-la64", subtarget -> new Hooks()));
  }
}
