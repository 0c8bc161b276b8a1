package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.codegen.spi.Doubles;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.analysis.Kernels;
import dev.jtblgen.mc.ValueType;
import java.util.HashSet;
import java.util.Set;

/**
 * What a target says of memory and numbers.
 *
 * @param keepsWiderPointers whether a module whose pointers have more bits keeps them
 * @param layout the data layout of a module that states none
 * @param spaces the address spaces of a module whose triple does not decide them
 */
public record DataModel(
    int pointerBits,
    boolean keepsWiderPointers,
    String layout,
    AddressSpaces spaces,
    Doubles doubles) {
  ModuleLayout layoutOf(IrModule module, boolean hasOpenClBuiltins) {
    DataLayout data =
        DataLayout.parse(module.dataLayout().isEmpty() ? layout : module.dataLayout());
    Position stated = module.position(IrModule.Header.DATA_LAYOUT);
    if (DataLayout.parse(layout).isBigEndian()) {
      throw new IrException(
          "the target's memory is big-endian, and only little-endian code can be generated");
    }
    if (data.isBigEndian()) {
      throw new IrException(stated, "the module is big-endian, and the target is not");
    }
    int bits =
        keepsWiderPointers ? Math.max(pointerBits, (int) data.sizeInBits(Type.PTR)) : pointerBits;
    if (Integer.bitCount(bits) != 1 || bits > Long.SIZE) {
      throw new IrException(stated, "pointers of " + bits + " bits are not supported");
    }
    return new ModuleLayout(
        data.withPointerBits(bits),
        AddressSpaces.of(module.triple(), spaces),
        ValueType.integer(bits),
        hasOpenClBuiltins && Kernels.isOpenCl(module));
  }

  /** The address spaces whose meaning a module's triple, or the lack of one, makes known. */
  Set<Construct> knownSpaces(IrModule module) {
    AddressSpaces unnamed = module.triple().isEmpty() ? spaces : AddressSpaces.FLAT;
    Set<Construct> known = new HashSet<>();
    for (int number :
        AddressSpaces.ofLanguage(module.triple()).orElse(unnamed).byNumber().keySet()) {
      known.add(new Construct(Construct.Kind.ADDRESS_SPACE, Integer.toString(number)));
    }
    return known;
  }
}
