package dev.jtblgen.codegen.internal.firmware;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.List;
import java.util.Set;

/** Builds the calls and the attributes that the passes of this package add to a module. */
final class Routines {
  private Routines() {}

  /** Calls a routine of the library, however the module may have declared it. */
  static Instruction call(
      ModuleContext context, IrBuilder builder, String name, Type result, List<Value> arguments) {
    Type.Function signature = signatureOf(result, arguments);
    Global callee = context.module().global(name);
    if (callee == null) {
      int space = context.layout().data().programAddressSpace();
      callee = context.module().add(new IrFunction(name, signature, space));
    }
    CallAttributes attributes = CallAttributes.NONE;
    for (int at = 0; at < arguments.size(); at++) {
      if (arguments.get(at).type() instanceof Type.Int integer && integer.bits() < Integer.SIZE) {
        attributes = attributes.withParameter(at, Attributes.of("zeroext"));
      }
    }
    Instruction call = builder.call(signature, callee, arguments);
    call.setAttributes(attributes);
    return call;
  }

  /** Builds inline assembly that has no text, and is never moved or dropped. */
  static Instruction emptyAssembly(
      IrBuilder builder, String constraints, Type result, List<Value> arguments) {
    InlineAsm assembly = new InlineAsm("", constraints, Set.of(InlineAsm.Option.SIDEEFFECT));
    return builder.call(signatureOf(result, arguments), assembly, arguments);
  }

  private static Type.Function signatureOf(Type result, List<Value> arguments) {
    return new Type.Function(result, arguments.stream().map(Value::type).toList(), false);
  }

  static void forbidInlining(IrFunction function) {
    mark(function, "noinline");
  }

  static void mark(IrFunction function, String attribute) {

    if (!function.hasAttribute(attribute)) {
      function.setAttributes(function.attributes().withKeyword(attribute));
    }
  }
}
