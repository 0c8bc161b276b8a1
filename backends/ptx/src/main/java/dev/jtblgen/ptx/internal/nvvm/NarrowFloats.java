package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes intrinsics take and give halves, bfloats and their pairs as integers of the same size. PTX
 * keeps a pair in one untyped register, and LLVM itself spelled bfloats so up to version 16.
 */
final class NarrowFloats {
  private NarrowFloats() {}

  static void passAsIntegers(IrModule module) {
    for (IrFunction function : module.functions()) {
      String name = NvvmCalls.name(function);
      if (name.isEmpty() || !hasNarrowType(function.signature())) {
        continue;
      }
      function.setName(function.name() + ".narrow");
      for (Instruction call : NvvmCalls.of(function)) {
        IrBuilder builder = NvvmCalls.at(call);
        List<Value> arguments = new ArrayList<>();
        for (Value argument : call.arguments()) {
          arguments.add(builder.reinterpret(argument, asInteger(argument.type())));
        }
        Value result = NvvmCalls.make(module, builder, name, asInteger(call.type()), arguments);
        call.replaceWith(builder.reinterpret(result, call.type()));
      }
    }
  }

  private static boolean hasNarrowType(Type.Function signature) {
    boolean found = isNarrow(signature.result());
    for (Type parameter : signature.parameters()) {
      found |= isNarrow(parameter);
    }
    return found;
  }

  private static boolean isNarrow(Type type) {
    return type.scalar() instanceof Type.Floating element
        && element.bits() == Short.SIZE
        && Types.primitiveBits(type) <= Integer.SIZE;
  }

  private static Type asInteger(Type type) {
    return isNarrow(type) ? new Type.Int((int) Types.primitiveBits(type)) : type;
  }
}
