package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrFunction;
import java.util.List;

/** What only a target can say about a function: where things are, and how it is called. */
public interface TargetLowering {
  /** What goes before the number of a block in its label. */
  default String labelPrefix() {
    return "block";
  }

  /** Builds what starts the function, and returns the scalars of each of its arguments. */
  List<List<GraphNode>> enter(FunctionContext function);

  /** The address of a variable or function, in the address space of its type. */
  GraphNode address(FunctionContext function, Global global);

  /** The private address of offset 0 of the frame. */
  GraphNode frameBase(FunctionContext function);

  /** Puts a function's result where its caller expects it. */
  void storeResult(FunctionContext function, List<GraphNode> result);

  /** Builds a direct call, and returns the scalars of its result. */
  List<GraphNode> call(
      FunctionContext function, IrFunction callee, List<List<GraphNode>> arguments);
}
