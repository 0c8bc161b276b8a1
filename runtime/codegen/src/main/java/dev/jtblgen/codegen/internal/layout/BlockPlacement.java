package dev.jtblgen.codegen.internal.layout;

import dev.jtblgen.codegen.internal.assembly.AssemblyStatement;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.mc.instruction.MachineInstruction;
import java.util.List;

/** Runs the passes of this package on one function. A jump must change no flag. */
public final class BlockPlacement {
  private BlockPlacement() {}

  /**
   * Leaves a function as it is if its blocks cannot move.
   *
   * @param prefix what the labels of its blocks start with, unless their addresses are taken
   * @param mayJumpAnywhere whether a jump may stand where no register is free, as in an epilogue
   */
  public static void run(
      MachineFunction function, Jumps jumps, String prefix, boolean mayJumpAnywhere) {
    IrFunction source = function.source();
    if (function.blocks().size() == 1
        || source.hasAttribute("naked")
        || jumps.to(prefix).isEmpty()
        || function.instructions().stream().anyMatch(BlockPlacement::namesLabels)) {
      return;
    }
    boolean isForSize = source.isOptimizedForSize();
    Nodes form = new Nodes(jumps, prefix);
    List<Node> nodes = form.read(function.blocks());
    JumpThreading.run(nodes, jumps);
    nodes = Chains.order(nodes, jumps, isForSize);
    if (mayJumpAnywhere) {
      if (source.instructions(Opcode.CALL).stream().noneMatch(it -> it.hasAttribute("nomerge"))) {
        nodes = TailMerging.run(nodes, jumps, isForSize);
        JumpThreading.run(nodes, jumps);
      }
      nodes = TailDuplication.run(nodes, jumps, isForSize);
      JumpThreading.run(nodes, jumps);
    }
    function.blocks().clear();
    function.blocks().addAll(form.write(nodes));
  }

  /** The labels of {@code asm goto} must stay directly after its text. */
  private static boolean namesLabels(MachineInstruction instruction) {
    return instruction.opcode() instanceof AssemblyStatement statement && statement.hasExits();
  }
}
