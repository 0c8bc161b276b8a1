package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.internal.layout.AddressSpaces;
import dev.jtblgen.codegen.internal.layout.ModuleLayout;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import java.util.OptionalInt;

/**
 * What a target says of memory and numbers.
 *
 * @param pointerBits the width of pointers, or none if it is whatever the module says
 * @param layout the data layout of a module that states none
 * @param spaces the address spaces of a module whose triple does not decide them
 * @param demotesDoubles whether to compute with floats, and warn, where the IR has doubles
 */
public record DataModel(
    OptionalInt pointerBits, String layout, AddressSpaces spaces, boolean demotesDoubles) {
  ModuleLayout layoutOf(IrModule module) {
    DataLayout data =
        DataLayout.parse(module.dataLayout().isEmpty() ? layout : module.dataLayout());
    if (data.isBigEndian()) {
      throw new IrException("the module is big-endian, and the target is not");
    }
    int bits = pointerBits.orElse((int) data.sizeInBits(Type.PTR));
    if (pointerBits.isEmpty() && bits != Integer.SIZE && bits != Long.SIZE) {
      throw new IrException("the module's pointers have " + bits + " bits, not 32 or 64");
    }
    return new ModuleLayout(
        data.withPointerBits(bits),
        AddressSpaces.of(module.triple(), spaces),
        ValueType.integer(bits));
  }
}
