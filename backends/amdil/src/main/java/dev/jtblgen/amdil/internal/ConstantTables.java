package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.internal.layout.AddressSpaces;
import dev.jtblgen.codegen.internal.pipeline.ModuleContext;
import dev.jtblgen.codegen.internal.transform.AddressSpaceInference;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * A program has no variables in global memory, but optimizers put their lookup tables there. These
 * passes move such a table to constant memory, and its accesses after it.
 */
final class ConstantTables {
  private ConstantTables() {}

  static void move(ModuleContext context) {
    AddressSpaces spaces = context.layout().spaces();
    IrModule module = context.module();
    Map<GlobalVariable, Constant> moved = new HashMap<>();
    for (GlobalVariable table : module.variables()) {
      if (table.isConstant() && table.addressSpace() == spaces.numberOf(AddressSpace.GLOBAL)) {
        GlobalVariable copy =
            new GlobalVariable(
                table.name(), table.valueType(), spaces.numberOf(AddressSpace.CONSTANT));
        copy.copyPropertiesFrom(table);
        copy.setPosition(table.position());
        copy.setConstant(true);
        copy.setInitializer(table.initializer());
        module.remove(table);
        moved.put(
            table, Constant.Expression.cast(Opcode.ADDRSPACECAST, module.add(copy), table.type()));
      }
    }
    if (!moved.isEmpty()) {
      module.replaceGlobals(moved);
    }
  }

  static void retargetAccesses(ModuleContext context) {
    AddressSpaces spaces = context.layout().spaces();
    Set<Integer> constant = Set.of(spaces.numberOf(AddressSpace.CONSTANT));
    new AddressSpaceInference(spaces.numberOf(AddressSpace.GLOBAL), constant, constant)
        .run(context.module());
  }
}
