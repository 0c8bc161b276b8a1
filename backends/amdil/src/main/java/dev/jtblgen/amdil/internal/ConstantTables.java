package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.mc.select.AddressSpace;

/**
 * A program has no variables in global memory, but optimizers put their lookup tables there. These
 * passes move such a table to constant memory, and its accesses after it.
 */
final class ConstantTables {
  private ConstantTables() {}

  static void move(ModuleContext context) {
    context.moveVariables(AddressSpace.GLOBAL, AddressSpace.CONSTANT, GlobalVariable::isConstant);
  }

  static void retargetAccesses(ModuleContext context) {
    context.inferAddressSpace(AddressSpace.GLOBAL, AddressSpace.CONSTANT);
  }
}
