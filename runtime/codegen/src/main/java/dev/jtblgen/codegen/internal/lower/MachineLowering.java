package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Instruction;
import java.util.List;
import java.util.Optional;

/** The further methods of a {@code TargetLowering} for a register machine. */
public interface MachineLowering {
  /** The name of the node that jumps to an address. */
  String INDIRECT_JUMP = "ISD::BRIND";

  /** Builds a call of inline assembly, and returns the scalars of its result. */
  List<GraphNode> assembly(
      FunctionContext context, Instruction call, List<List<GraphNode>> arguments);

  /** Ends a block with a jump to an address. */
  void jumpTo(FunctionContext context, GraphNode address);

  /** The symbol of a block whose address is taken. */
  Optional<String> symbolOf(BasicBlock block);
}
