package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.flags.Flags;
import dev.jtblgen.codegen.internal.layout.BlockPlacement;
import dev.jtblgen.codegen.internal.layout.Jumps;
import dev.jtblgen.codegen.internal.pipeline.Compilation;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.machine.MachineDescription;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives the functions of a module their final order, and branches that reach. Thread-safe. */
final class CodeLayout {
  private final MachineDescription machine;
  private final Snippets snippets;
  private final Jumps jumps;
  private final boolean movesBlocks;

  CodeLayout(
      Compilation context, MachineDescription machine, RegisterRoles roles, Snippets snippets) {
    this.machine = machine;
    this.snippets = snippets;
    this.jumps =
        new Jumps(
            context.pipeline()::select,
            snippets.instructions(),
            machine,
            roles.general(),
            roles::typeOf);
    Flags flags = context.pipeline().legality().flags();
    // A block may use the flags of the block above, so a jump between the two must keep them.
    this.movesBlocks =
        context.optimizationLevel() > 0
            && Stream.of(
                    jumps.to("").map(MachineInstruction::opcode),
                    machine.farJump(),
                    machine.delaySlotFiller())
                .flatMap(Optional::stream)
                .allMatch(flags::areKeptBy);
  }

  List<Line> linesOf(MachineFunction function, String labelPrefix) {
    if (movesBlocks) {
      BlockPlacement.run(
          function,
          jumps,
          labelPrefix,
          SavedRegisters.clobberedByFarJumps(function, machine, snippets).isEmpty());
    }
    return new BranchRelaxation(function, machine, snippets, jumps).run();
  }
}
