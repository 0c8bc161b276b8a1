package dev.jtblgen.ptx.internal.opencl;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.mc.select.AddressSpace;

/** Adds the compiler's own data to a module. */
final class Variables {
  private Variables() {}

  /** Adds an internal constant in global memory, whose name is {@code stem} and a number. */
  static GlobalVariable add(ModuleContext context, String stem, Constant value) {
    IrModule module = context.module();
    int number = module.variables().size();
    while (module.global(stem + number) != null) {
      number++;
    }
    int space = context.layout().spaces().numberOf(AddressSpace.GLOBAL);
    GlobalVariable variable = new GlobalVariable(stem + number, value.type(), space);
    variable.setLinkage(Linkage.INTERNAL);
    variable.setConstant(true);
    variable.setInitializer(value);
    return module.add(variable);
  }
}
