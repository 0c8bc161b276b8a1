package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.analysis.DerivedPointers;
import java.util.List;

/**
 * Copies each {@code byval} argument that a kernel writes into an alloca. The kernel needs a copy
 * anyway, and the optimizer can promote a copy in the IR to registers.
 */
final class ByvalCopies {
  private ByvalCopies() {}

  static void copy(ModuleContext context) {
    DataLayout data = context.layout().data();
    for (IrFunction function : context.module().functions()) {
      if (function.isDeclaration() || !function.convention().isKernel()) {
        continue;
      }
      for (Parameter argument : function.arguments()) {
        Type type = argument.attributes().type("byval");
        int space = data.allocaAddressSpace();
        if (type == null
            || !argument.type().equals(new Type.Pointer(space))
            || !isWritten(argument)) {
          continue;
        }
        IrBuilder builder = IrBuilder.before(function.entry().first());
        builder.setPosition(argument.position());

        long alignment = Math.max(data.alignment(type), argument.attributes().alignment());
        Instruction copy = builder.alloca(type, alignment, space);
        argument.replaceAllUsesWith(copy);
        builder.copyInto(context.module(), copy, argument, alignment, data);
      }
    }
  }

  private static boolean isWritten(Parameter argument) {
    for (Definition pointer : DerivedPointers.of(List.of(argument))) {
      for (Use use : pointer.uses()) {
        if (use.user().is(Opcode.STORE) && use.index() == use.user().pointerIndex()) {
          return true;
        }
      }
    }
    return false;
  }
}
