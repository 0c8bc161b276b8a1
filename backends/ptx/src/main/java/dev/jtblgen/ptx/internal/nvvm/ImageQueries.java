package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/** Answers {@code istypep} for a handle that is known to be of a texture, surface or sampler. */
final class ImageQueries {
  private ImageQueries() {}

  /** Returns the functions that were changed. */
  static Set<IrFunction> fold(IrModule module, Images images) {
    Set<IrFunction> changed = new LinkedHashSet<>();
    for (Images.Kind asked : Images.Kind.values()) {
      String name = "istypep." + asked.name().toLowerCase(Locale.ROOT);
      for (Instruction call : NvvmCalls.startingWith(module, name)) {
        Definition origin =
            call.arguments().size() == 1 ? images.originOf(call.arguments().get(0)) : null;
        if (origin != null && call.type().equals(Type.I1)) {
          changed.add(call.block().function());
          call.replaceWith(images.kindOf(origin) == asked ? Constant.TRUE : Constant.FALSE);
        }
      }
    }
    return changed;
  }
}
