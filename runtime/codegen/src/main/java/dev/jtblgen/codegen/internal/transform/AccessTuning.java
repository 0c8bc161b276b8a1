package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.analysis.ControlFlow;

/** The passes for a target whose accesses have offsets, and move up to 16 aligned bytes at once. */
public final class AccessTuning {
  private AccessTuning() {}

  /** To be run on optimized IR, once address spaces are inferred. */
  public static void run(IrModule module, DataLayout layout) {
    for (IrFunction function : module.functions()) {
      if (function.isDeclaration()) {
        continue;
      }
      if (ConstantOffsets.separate(function, layout)) {
        CommonSubexpressions.remove(ControlFlow.of(function));
        DeadCode.remove(function);
      }
      AccessMerging.run(function, layout);
    }
  }
}
