package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.analysis.ControlFlow;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The passes for a target whose accesses have offsets, and move up to 16 aligned bytes at once. */
public final class AccessTuning {
  private final DataLayout layout;
  private final Set<Integer> smallSpaces;

  public AccessTuning(DataLayout layout, AddressSpaces spaces) {
    this.layout = layout;
    // A block's shared memory and a thread's stack have some hundred KiB.
    this.smallSpaces =
        new HashSet<>(
            List.of(spaces.numberOf(AddressSpace.SHARED), spaces.numberOf(AddressSpace.PRIVATE)));
  }

  /** To be run on optimized IR, once address spaces are inferred. */
  public void run(IrFunction function) {
    if (ConstantOffsets.separate(function, layout, smallSpaces)) {
      ControlFlow flow = ControlFlow.of(function);
      CommonSubexpressions.remove(flow);
      DeadCode.remove(function);
      AddressHoisting.run(flow);
    }
    AccessMerging.run(function, layout);
  }
}
