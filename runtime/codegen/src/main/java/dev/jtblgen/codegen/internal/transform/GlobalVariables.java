package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;

/** What the passes that move or add global variables share. */
public final class GlobalVariables {
  private GlobalVariables() {}

  /**
   * Whether the compiler may choose a variable's alignment and its neighbours. That needs a
   * definition that the linker cannot replace, and no named section, in which padding would show.
   */
  public static boolean isFreelyPlaced(GlobalVariable variable) {
    return !variable.isDeclaration()
        && (variable.linkage().isLocal() || variable.linkage() == Linkage.EXTERNAL)
        && variable.property(Global.Property.SECTION) == null
        && variable.property(Global.Property.COMDAT) == null
        && variable.property(Global.Property.THREAD_LOCAL) == null;
  }

  /** Adds a private constant, under a name that starts with {@code name}. */
  static GlobalVariable addTable(IrModule module, String name, Constant entries, long alignment) {
    GlobalVariable table = new GlobalVariable(module.unusedName(name), entries.type(), 0);
    table.setInitializer(entries);
    table.setConstant(true);
    table.setLinkage(Linkage.PRIVATE);
    table.setAlignment(alignment);
    return module.add(table);
  }
}
