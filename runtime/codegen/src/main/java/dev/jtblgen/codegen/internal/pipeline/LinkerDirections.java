package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import java.util.List;

/** Removes the globals that are there only for a linker, and resolves internal aliases. */
final class LinkerDirections {
  private LinkerDirections() {}

  /** Runs first, so that the optimizer sees through aliases. */
  static void resolveAliases(IrModule module, DataLayout layout) {
    List<GlobalAlias> aliases = module.aliases();
    for (GlobalAlias alias : aliases) {
      if (!alias.linkage().isLocal()) {
        throw new IrException(alias.position(), "an alias that others link to is not supported");
      }
    }
    if (!aliases.isEmpty()) {
      module.replaceGlobals(new AliasTargets(layout).of(aliases));
      aliases.forEach(module::remove);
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
