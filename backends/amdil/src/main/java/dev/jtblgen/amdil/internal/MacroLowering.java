package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.spi.FunctionBuilder;
import dev.jtblgen.codegen.spi.TargetLowering;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.mc.select.Node;
import java.util.List;

/**
 * Lowers a macro's inputs and output. {@link Macros} ensures that a macro has no frame, no calls
 * and no globals.
 */
final class MacroLowering implements TargetLowering {
  private final Calls calls;

  MacroLowering(Calls calls) {
    this.calls = calls;
  }

  @Override
  public List<List<Node>> enter(FunctionBuilder context) {
    return calls.receive(context, Calls.RegisterFile.MACRO_INPUT);
  }

  @Override
  public void storeResult(FunctionBuilder context, List<Node> result) {
    calls.storeResult(context, result, Calls.RegisterFile.MACRO_OUTPUT);
  }

  @Override
  public Node address(FunctionBuilder context, Global global) {
    throw new IllegalStateException("a macro names no global");
  }

  @Override
  public Node frameBase(FunctionBuilder context) {
    throw new IllegalStateException("a macro has no frame");
  }

  @Override
  public List<Node> call(FunctionBuilder context, Instruction call, List<List<Node>> arguments) {
    throw new IllegalStateException("a macro calls nothing");
  }
}
