package dev.jtblgen.amdil.internal;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;

/**
 * Moves aligned vectors of bytes and shorts as words. That takes fewer accesses, and needs neither
 * the arena nor byte stores.
 */
final class PackedAccesses {
  private PackedAccesses() {}

  static void run(ModuleContext context) {
    DataLayout data = context.layout().data();
    for (IrFunction function : context.module().functions()) {
      for (Instruction each : function.instructions()) {
        if ((each.is(Opcode.LOAD) || each.is(Opcode.STORE))
            && each.accessType() instanceof Type.Vector vector
            && Types.primitiveBits(vector.element()) < Integer.SIZE
            && !(vector.element() instanceof Type.Pointer)
            && data.sizeInBits(vector) % Integer.SIZE == 0
            && data.alignment(each) >= Integer.BYTES) {
          each.setAlignment(data.alignment(each));
          int words = (int) (data.sizeInBits(vector) / Integer.SIZE);
          pack(each, words == 1 ? Type.I32 : new Type.Vector(words, Type.I32));
        }
      }
    }
  }

  private static void pack(Instruction access, Type words) {
    IrBuilder builder = IrBuilder.before(access);
    if (access.is(Opcode.STORE)) {
      access.setOperand(0, builder.cast(Opcode.BITCAST, access.operand(0), words));
    } else {
      Instruction loaded = builder.insert(access.copy(words, access.operands()));
      access.replaceWith(builder.cast(Opcode.BITCAST, loaded, access.type()));
    }
  }
}
