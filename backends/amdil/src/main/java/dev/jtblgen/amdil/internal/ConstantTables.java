package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.mc.select.AddressSpace;

/**
 * An IL program cannot have variables in global memory, but optimizers put their lookup tables
 * there. These passes move such a table to constant memory, and then change its accesses to match.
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
