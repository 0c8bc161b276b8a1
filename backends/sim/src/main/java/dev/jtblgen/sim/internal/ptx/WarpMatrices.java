package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.MemoryOrder;
import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Trap;

/**
 * Decodes {@code wmma}. The ISA does not say which lane has which element, but programs rely on it,
 * so the layouts are those of ptxas's code for sm_90a.
 */
final class WarpMatrices {
  private static final int HALF_REGISTERS = 8;
  private static final int ROW_ALIGNMENT = 16;

  private WarpMatrices() {}

  static DecodedInstruction decode(Instruction in) {
    String operation = in.choice(".load", ".store", ".mma");
    in.choice(".sync");
    in.flag(".aligned");
    Fragment.Shape shape = Fragment.Shape.next(in);
    return operation.equals(".mma")
        ? multiply(in, shape)
        : transfer(in, shape, operation.equals(".store"));
  }

  /** A, or the transpose of B. A wide product is computed as the transpose of a tall one. */
  private static Fragment factor(MatrixElement element, Fragment.Shape shape, boolean isLeft) {
    boolean isTransposed = shape.n() > shape.m();
    Fragment layout =
        Fragment.factor(element, isLeft ? shape.m() : shape.n(), shape.k(), isLeft != isTransposed);
    return element == MatrixElement.F16 ? layout.repeated(HALF_REGISTERS) : layout;
  }

  private static Fragment accumulator(MatrixElement element, Fragment.Shape shape) {
    return shape.n() > shape.m()
        ? Fragment.accumulator(element, shape.n(), shape.m()).transposed()
        : Fragment.accumulator(element, shape.m(), shape.n());
  }

  private static DecodedInstruction multiply(Instruction in, Fragment.Shape shape) {
    in.choice(".row", ".col");
    in.choice(".row", ".col");
    MatrixElement result = MatrixElement.next(in);
    // A product of halves names only the types of D and C.
    boolean ofHalves =
        in.has(text -> text.matches("\\.f(16|32)"))
            && !in.has(text -> text.matches("\\.(bf16|tf32)"));
    MatrixElement left = ofHalves ? MatrixElement.F16 : MatrixElement.next(in);
    MatrixElement right = ofHalves ? MatrixElement.F16 : MatrixElement.next(in);
    MatrixElement addend = MatrixElement.next(in);
    MatrixProducts.requireProduct(in, left, right, result, addend, shape.k());
    MatrixElement accumulated = addend == MatrixElement.F32 ? addend : result;
    TensorCore.DotProduct dot =
        TensorCore.decode(in, left, accumulated, left == MatrixElement.TF32 ? 4 : shape.k());
    Fragment.InRegisters d = accumulator(result, shape).destination(in);
    Fragment.InRegisters a = factor(left, shape, true).source(in);
    Fragment.InRegisters b = factor(right, shape, false).source(in);
    Fragment.InRegisters c = accumulator(addend, shape).source(in);
    return MatrixProducts.onWholeWarp(
        false,
        warp ->
            d.scatter(
                warp,
                TensorCore.multiply(
                    a.values(warp), b.values(warp), c.values(warp), shape.k(), dot, result)));
  }

  private static DecodedInstruction transfer(Instruction in, Fragment.Shape shape, boolean store) {
    String matrix = store ? in.choice(".d") : in.choice(".a", ".b", ".c");
    boolean byRows = in.choice(".row", ".col").equals(".row");
    Space space = in.space();
    MatrixElement element = MatrixElement.next(in);
    boolean isFactor = matrix.equals(".a") || matrix.equals(".b");
    if (isFactor ? shape.k() < 4 * element.perRegister() : element.bits < 16) {
      throw in.unsupported("has a type that does not fit its shape");
    }
    Fragment logical =
        switch (matrix) {
          case ".a" -> factor(element, shape, true);
          case ".b" -> factor(element, shape, false).transposed();
          default -> accumulator(element, shape);
        };
    // From here on, a row is what is contiguous in memory.
    Fragment layout = byRows ? logical : logical.transposed();
    Fragment.InRegisters loaded = store ? null : layout.destination(in);
    Pointer pointer = Pointer.next(in, space);
    Fragment.InRegisters fragment = loaded == null ? layout.source(in) : loaded;
    int stride =
        in.hasOperand() ? in.source(Type.U32) : in.slots().layout().constant(layout.columns());
    return MatrixProducts.onWholeWarp(
        true,
        warp -> {
          PtxThread leader = warp.get(0);
          long[] r = leader.frame().registers;
          for (PtxThread thread : warp) {
            long[] own = thread.frame().registers;
            if (pointer.address(own) != pointer.address(r) || own[stride] != r[stride]) {
              throw thread.error("the address and the stride must be the same in the whole warp");
            }
          }
          long[] values =
              store ? fragment.gather(warp) : new long[fragment.rows() * fragment.columns()];
          long pitch = (long) (int) r[stride] * element.bits / 8;
          for (int row = 0; row < fragment.rows(); row++) {
            int first = row * fragment.columns();
            long address = pointer.address(r) + row * pitch;
            leader.perform(
                () -> moveRow(leader, pointer.space(), address, fragment, values, first, store));
          }
          if (!store) {
            fragment.scatter(warp, values);
          }
        });
  }

  private static void moveRow(
      PtxThread thread,
      Space space,
      long start,
      Fragment.InRegisters fragment,
      long[] values,
      int first,
      boolean store) {
    MatrixElement element = fragment.element();
    int length = fragment.columns() * element.bits / 8;
    int size = Math.max(1, element.bits / 8);
    int perUnit = 8 * size / element.bits;
    Region region = thread.locate(space, start, length, size, store);
    long address = thread.locatedAddress();
    // Arrays of halves seldom declare the alignment that a device gives them, so a row may also be
    // aligned relative to the start of its variable.
    int alignment = Math.min(length, ROW_ALIGNMENT);
    if (address % alignment != 0 && (address - region.base()) % alignment != 0) {
      throw new Trap(
          "misaligned row at offset %d of %s: it must start at a multiple of %d bytes"
              .formatted(address - region.base(), region.name(), alignment));
    }
    for (int i = first; i < first + fragment.columns(); i += perUnit, address += size) {
      long word = store ? 0 : thread.read(region, address, size, MemoryOrder.PLAIN);
      for (int part = 0; part < perUnit; part++) {
        if (store) {
          word |= values[i + part] << (part * element.bits);
        } else {
          values[i + part] = (word >>> (part * element.bits)) & element.mask();
        }
      }
      if (store) {
        thread.write(region, address, size, word, MemoryOrder.PLAIN);
      }
    }
  }
}
