package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.Type;

/**
 * Defines {@code threadIdx} and the other built-in variables. clang declares each as an empty weak
 * object, and reads its fields with intrinsics. Unoptimized IR still passes the objects' addresses
 * around, so they need definitions.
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
