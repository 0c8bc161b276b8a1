package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import java.util.Map;

/** Removes the globals that are there only for a linker, and resolves internal aliases. */
final class LinkerDirections {
  private LinkerDirections() {}

  /** Runs first, so that the optimizer sees through aliases. */
  static void resolveAliases(IrModule module) {
    for (GlobalAlias alias : module.aliases()) {
      if (!alias.linkage().isLocal() || alias.target().equals(alias)) {
        throw new IrException(alias.position(), "an alias that others link to is not supported");
      }
      module.replaceGlobals(Map.of(alias, alias.target()));
      module.remove(alias);
    }
  }

  /** Runs last, so that what {@code llvm.used} lists has been kept. */
  static void removeLists(IrModule module) {
    for (GlobalVariable list : module.variables()) {
      String name = list.name();
      if (name.equals("llvm.global_ctors") || name.equals("llvm.global_dtors")) {
        if (!(list.valueType() instanceof Type.Array entries) || entries.length() > 0) {
          throw new IrException(list.position(), "constructors and destructors are not supported");
        }
      }
      if (name.startsWith("llvm.")) {
        module.remove(list);
      }
    }
  }
}
