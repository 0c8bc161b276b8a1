package dev.jtblgen.codegen.internal.pipeline;

import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.codegen.spi.DataModel;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.analysis.Kernels;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.MemorySpace;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Works out each module's layout for one target. Immutable. */
final class Layouts {
  private final DataModel model;

  /** The layout of a module that states none. */
  private final DataLayout own;

  /** The address spaces that are memories of their own, whose pointers keep their widths. */
  private final List<MemorySpace> separate;

  Layouts(DataModel model, List<MemorySpace> separate) {
    this.separate = separate;
    this.model = model;
    this.own = DataLayout.parse(model.layout());
  }

  ModuleLayout layoutOf(IrModule module, boolean hasOpenClBuiltins) {
    DataLayout data = module.dataLayout().isEmpty() ? own : DataLayout.parse(module.dataLayout());
    Position stated = module.position(IrModule.Header.DATA_LAYOUT);
    // An optimizer folds the byte order into constants and shifts, where no check can find it.
    if (data.isBigEndian() != own.isBigEndian()) {
      throw new IrException(
          stated,
          own.isBigEndian()
              ? "the module is little-endian, and the target is big-endian;"
                  + " give clang a big-endian --target, such as mips, m68k or sparc"
              : "the module is big-endian, and the target is not");
    }
    int bits =
        model.keepsWiderPointers()
            ? Math.max(model.pointerBits(), (int) data.sizeInBits(Type.PTR))
            : model.pointerBits();
    if (Integer.bitCount(bits) != 1 || bits > Long.SIZE) {
      throw new IrException(stated, "pointers of " + bits + " bits are not supported");
    }
    AddressSpaces spaces = AddressSpaces.of(module.triple(), model.spaces());
    // A pointer into tensor memory is never made generic, so it keeps its width.
    IntStream kept =
        IntStream.of(
            spaces.numberOf(AddressSpace.TENSOR),
            ifShort(AddressSpace.SHARED, spaces, data),
            ifShort(AddressSpace.CLUSTER, spaces, data));
    return new ModuleLayout(
        data.withPointerBits(
            bits,
            IntStream.concat(kept, separate.stream().mapToInt(MemorySpace::number)).toArray()),
        spaces,
        ValueType.integer(bits),
        hasOpenClBuiltins && Kernels.isOpenCl(module));
  }

  /** The number of a space whose pointers have 32 bits, as CUDA's shared ones may; otherwise -1. */
  private int ifShort(AddressSpace space, AddressSpaces spaces, DataLayout data) {
    int number = spaces.numberOf(space);
    boolean isCuda = spaces == AddressSpaces.CUDA && model.spaces() == spaces;
    return isCuda && data.sizeInBits(new Type.Pointer(number)) == Integer.SIZE ? number : -1;
  }

  /** The address spaces whose meaning a module's triple, or the lack of one, makes known. */
  Set<Construct> knownSpaces(IrModule module) {
    AddressSpaces unnamed = module.triple().isEmpty() ? model.spaces() : AddressSpaces.FLAT;
    Set<Construct> known = new HashSet<>();
    for (int number :
        AddressSpaces.ofLanguage(module.triple()).orElse(unnamed).byNumber().keySet()) {
      known.add(new Construct(Construct.Kind.ADDRESS_SPACE, Integer.toString(number)));
    }
    return known;
  }
}
