package dev.jtblgen.codegen.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Type;
import java.util.List;
import java.util.Map;

/** Removes the globals that are there only for a linker, and resolves aliases. */
final class LinkerDirections {
  private LinkerDirections() {}

  /**
   * Runs first, so that the optimizer sees through aliases. An exported alias of something internal
   * becomes its name. Any other exported alias needs a back end that keeps it.
   */
  static void resolveAliases(IrModule module, DataLayout layout, boolean keepsFunctionAliases) {
    List<GlobalAlias> aliases = module.aliases();
    if (aliases.isEmpty()) {
      return;
    }
    Map<GlobalAlias, Constant> targets = new AliasTargets(layout).of(aliases);
    for (GlobalAlias alias : aliases) {
      Linkage linkage = alias.linkage();
      Constant target = requireNonNull(targets.get(alias));
      boolean canBeKept = keepsFunctionAliases && target instanceof IrFunction;
      if (linkage.isDiscardable() && !linkage.isInterposable()) {
        module.remove(alias);
      } else if (target instanceof Global global
          && hasNoNameOfItsOwn(global, canBeKept)
          && (linkage == Linkage.EXTERNAL || (linkage == Linkage.WEAK_ODR && !canBeKept))) {
        module.remove(alias);
        exportAs(global, alias);
      } else if (!canBeKept) {
        throw new IrException(
            alias.position(),
            "an alias that others link to is not supported, unless it is the only exported name of its target");
      } else {
        alias.setTarget(target);
        if (linkage.isInterposable()) {
          // Its users must get whichever definition the linker picks.
          targets.remove(alias);
        }
      }
    }
    module.replaceGlobals(targets);
  }

  /** The host can find an internal kernel, and a variable that it fills, by their names. */
  private static boolean hasNoNameOfItsOwn(Global global, boolean canKeepBoth) {
    if (global instanceof GlobalVariable variable) {
      return global.linkage().isLocal() && !variable.isExternallyInitialized();
    }
    boolean isKernel = global instanceof IrFunction function && function.convention().isKernel();
    return (isKernel && canKeepBoth)
        ? global.linkage() == Linkage.PRIVATE
        : global.linkage().isLocal();
  }

  private static void exportAs(Global global, GlobalAlias alias) {
    global.setName(alias.name());
    global.setLinkage(alias.linkage());
    for (Global.Property property :
        List.of(Global.Property.VISIBILITY, Global.Property.DLL_STORAGE)) {
      String value = alias.property(property);
      if (value != null) {
        global.setProperty(property, value);
      }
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
