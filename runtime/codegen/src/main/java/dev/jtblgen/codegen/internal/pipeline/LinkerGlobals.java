package dev.jtblgen.codegen.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.Construct;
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
import java.util.Set;

/** Removes the globals that are there only for a linker, and resolves aliases. */
final class LinkerGlobals {
  private LinkerGlobals() {}

  /**
   * Runs first, so that the optimizer sees through aliases. An exported alias needs a back end that
   * keeps it, unless its target is internal and so can take its name.
   */
  static void resolveAliases(IrModule module, DataLayout layout, Set<Construct> honoured) {
    List<GlobalAlias> aliases = module.aliases();
    if (aliases.isEmpty()) {
      return;
    }
    Map<GlobalAlias, Constant> targets = new AliasTargets(layout).of(aliases);
    for (GlobalAlias alias : aliases) {
      Linkage linkage = alias.linkage();
      Constant target = requireNonNull(targets.get(alias));
      boolean keepsAny = honoured.contains(Construct.ANY_ALIAS);
      boolean canBeKept =
          keepsAny || (honoured.contains(Construct.FUNCTION_ALIAS) && target instanceof IrFunction);
      // The alias goes on naming this definition, even if the linker replaces that of its target.
      boolean outlivesTarget =
          keepsAny && baseOf(target) instanceof Global base && base.linkage().isInterposable();
      if (linkage.isDiscardable() && !linkage.isInterposable() && !outlivesTarget) {
        module.remove(alias);
      } else if (target instanceof Global global
          && !keepsAny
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
        if (linkage.isInterposable() || outlivesTarget) {
          // Its users must get whichever definition the linker picks.
          targets.remove(alias);
        }
      }
    }
    module.replaceGlobals(targets);
  }

  private static Constant baseOf(Constant address) {
    return address instanceof Constant.Expression step ? baseOf(step.operands().get(0)) : address;
  }

  /**
   * Whether an alias may take over a global's name. It may not for an internal kernel or a variable
   * that the host fills, since the host finds those by name.
   */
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
