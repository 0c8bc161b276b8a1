package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Type;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Read-only data for the float constants of one function, on a machine that cannot move bits to a
 * float register. The module gets the variables at the end, since other threads read it until then.
 */
final class FloatConstants {
  private final IrModule module;
  private final Map<String, GlobalVariable> wanted = new LinkedHashMap<>();

  FloatConstants(IrModule module) {
    this.module = module;
  }

  /** The variable that holds an integer constant. Its name is the same in every function. */
  GlobalVariable variableFor(GraphNode bits) {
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
    wanted.putIfAbsent(name, variable);
    return variable;
  }

  /** Adds the variables that no other function has added. */
  void addToModule() {
    for (GlobalVariable variable : wanted.values()) {
      if (module.global(variable.name()) == null) {
        module.add(variable);
      }
    }
  }
}
