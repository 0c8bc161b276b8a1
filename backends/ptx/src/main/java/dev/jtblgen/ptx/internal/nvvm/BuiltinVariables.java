package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Type;

/**
 * Defines {@code threadIdx} and its kin. clang declares each as a weak object that holds nothing,
 * whose fields are calls of intrinsics. Unoptimized IR keeps them, and passes their addresses on.
 */
public final class BuiltinVariables {
  private BuiltinVariables() {}

  public static void define(IrModule module) {
    for (GlobalVariable variable : module.variables()) {
      if (variable.linkage() == Linkage.EXTERN_WEAK
          && variable.valueType() instanceof Type.Struct type
          && type.name().startsWith("struct.__cuda_builtin_")) {
        variable.setLinkage(Linkage.INTERNAL);
        variable.setInitializer(Constant.zero(type));
      }
    }
  }
}
