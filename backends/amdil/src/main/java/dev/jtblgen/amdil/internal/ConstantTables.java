package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.internal.pipeline.ModuleContext;
import dev.jtblgen.codegen.internal.pipeline.VariableMover;
import dev.jtblgen.codegen.internal.transform.AddressSpaceInference;
import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.Set;

/**
 * A program has no variables in global memory, but optimizers put their lookup tables there. These
 * passes move such a table to constant memory, and its accesses after it.
 */
final class ConstantTables {
  private ConstantTables() {}

  static void move(ModuleContext context) {
    VariableMover.move(
        context, AddressSpace.GLOBAL, AddressSpace.CONSTANT, GlobalVariable::isConstant);
  }

  static void retargetAccesses(ModuleContext context) {
    AddressSpaces spaces = context.layout().spaces();
    Set<Integer> constant = Set.of(spaces.numberOf(AddressSpace.CONSTANT));
    new AddressSpaceInference(spaces.numberOf(AddressSpace.GLOBAL), constant, constant)
        .run(context.module());
  }
}
