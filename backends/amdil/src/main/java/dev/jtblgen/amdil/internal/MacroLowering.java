package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.codegen.internal.lower.TargetLowering;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import java.util.List;

/** Gives a macro its inputs and its output. {@link Macros} sees to it that it needs no more. */
final class MacroLowering implements TargetLowering {
  private final Calls calls;

  MacroLowering(Calls calls) {
    this.calls = calls;
  }

  @Override
  public List<List<GraphNode>> enter(FunctionContext context) {
    return calls.receive(context, Calls.Passage.MACRO_INPUT);
  }

  @Override
  public void storeResult(FunctionContext context, List<GraphNode> result) {
    calls.storeResult(context, result, Calls.Passage.MACRO_OUTPUT);
  }

  @Override
  public GraphNode address(FunctionContext context, Global global) {
    throw new IllegalStateException("a macro names no global");
  }

  @Override
  public GraphNode frameBase(FunctionContext context) {
    throw new IllegalStateException("a macro has no frame");
  }

  @Override
  public List<GraphNode> call(
      FunctionContext context, Instruction call, List<List<GraphNode>> arguments) {
    throw new IllegalStateException("a macro calls nothing");
  }
}
