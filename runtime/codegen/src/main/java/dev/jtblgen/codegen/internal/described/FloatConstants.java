package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.lower.FunctionContext;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Type;

/** Read-only data for float constants, on a machine that cannot move bits to a float register. */
final class FloatConstants {
  private FloatConstants() {}

  /** The variable that holds an integer constant. All functions of a module share it. */
  static GlobalVariable variableFor(GraphNode bits, FunctionContext context) {
    IrModule module = context.function().module();
    Constant.Int value = new Constant.Int(new Type.Int(bits.type().bits()), bits.number());
    String name = "f" + bits.type().bits() + "." + value.value().toString(16);
    for (; module.global(name) != null; name += "_") {
      if (module.global(name) instanceof GlobalVariable known
          && known.isConstant()
          && known.linkage() == Linkage.PRIVATE
          && known.alignment() == bits.type().bytes()
          && value.equals(known.initializer())) {
        return known;
      }
    }
    GlobalVariable variable = new GlobalVariable(name, value.type(), 0);
    variable.setInitializer(value);
    variable.setConstant(true);
    variable.setLinkage(Linkage.PRIVATE);
    variable.setAlignment(bits.type().bytes());
    return module.add(variable);
  }
}
