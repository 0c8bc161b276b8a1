package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Moves variables to another address space. Their users get a cast of the new address. */
final class VariableMover {
  private VariableMover() {}

  /** Moves the variables of the space {@code from} that pass {@code test}, keeping their order. */
  static void move(
      ModuleContext context, AddressSpace from, AddressSpace to, Predicate<GlobalVariable> test) {
    AddressSpaces spaces = context.layout().spaces();
    IrModule module = context.module();
    Map<GlobalVariable, Constant> moved = new HashMap<>();
    for (GlobalVariable old : module.variables()) {
      if (old.addressSpace() == spaces.numberOf(from) && test.test(old)) {
        GlobalVariable copy = new GlobalVariable(old.name(), old.valueType(), spaces.numberOf(to));
        copy.copyPropertiesFrom(old);
        copy.setPosition(old.position());
        copy.setConstant(old.isConstant());
        copy.setAttributes(old.attributes());
        copy.setExternallyInitialized(old.isExternallyInitialized());
        copy.setInitializer(old.initializer());
        module.remove(old);
        moved.put(
            old, Constant.Expression.cast(Opcode.ADDRSPACECAST, module.add(copy), old.type()));
      }
    }
    if (!moved.isEmpty()) {
      module.replaceGlobals(moved);
    }
  }
}
