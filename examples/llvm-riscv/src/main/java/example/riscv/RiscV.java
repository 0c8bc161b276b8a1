package example.riscv;

import dev.jtblgen.mc.TargetDescription;
import dev.jtblgen.mc.registry.Target;
import dev.jtblgen.mc.registry.TargetProvider;
import java.util.List;

/** LLVM's RISC-V, as an assembler and a disassembler. */
@TargetDescription("RISCV.td")
public final class RiscV implements TargetProvider {
  /** The hooks of one subtarget. Each interface has those of one job. */
  private record Hooks(RISCVSubtarget subtarget) implements Bits, Syntax, Pseudos, Stacks {}

  @Override
  public List<Target> targets() {
    return List.of(
        new RISCVTarget("riscv32", "generic-rv32", Hooks::new),
        new RISCVTarget("riscv64", "generic-rv64", Hooks::new));
  }
}
