package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.internal.layout.AddressSpaces;
import dev.jtblgen.codegen.internal.layout.ModuleLayout;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;

/**
 * What a target says of memory and numbers.
 *
 * @param keepsWiderPointers whether a module whose pointers have more bits keeps them
 * @param layout the data layout of a module that states none
 * @param spaces the address spaces of a module whose triple does not decide them
 * @param demotesDoubles whether to compute with floats, and warn, where the IR has doubles
 */
public record DataModel(
    int pointerBits,
    boolean keepsWiderPointers,
    String layout,
    AddressSpaces spaces,
    boolean demotesDoubles) {
  ModuleLayout layoutOf(IrModule module) {
    DataLayout data =
        DataLayout.parse(module.dataLayout().isEmpty() ? layout : module.dataLayout());
    if (data.isBigEndian()) {
      throw new IrException("the module is big-endian, and the target is not");
    }
    int bits =
        keepsWiderPointers ? Math.max(pointerBits, (int) data.sizeInBits(Type.PTR)) : pointerBits;
    if (Integer.bitCount(bits) != 1 || bits > Long.SIZE) {
      throw new IrException("pointers of " + bits + " bits are not supported");
    }
    return new ModuleLayout(
        data.withPointerBits(bits),
        AddressSpaces.of(module.triple(), spaces),
        ValueType.integer(bits));
  }
}
