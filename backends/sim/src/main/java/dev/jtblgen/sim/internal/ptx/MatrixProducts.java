package dev.jtblgen.sim.internal.ptx;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Decodes {@code mma}, whose layouts the ISA gives. */
final class MatrixProducts {
  private MatrixProducts() {}

  static DecodedInstruction decode(Instruction in) {
    boolean isSparse = !in.option(".sp", ".sp::ordered_metadata").isEmpty();
    in.choice(".sync");
    in.choice(".aligned");
    in.flag(".kind::f8f6f4");
    if (in.flag(".block_scale")) {
      throw in.unsupported("is not modelled: jsim has no block scaling");
    }
    Fragment.Shape shape = Fragment.Shape.next(in);
    boolean rowsOfA = in.choice(".row", ".col").equals(".row");
    boolean rowsOfB = in.choice(".row", ".col").equals(".row");
    MatrixElement result = MatrixElement.next(in);
    MatrixElement left = MatrixElement.next(in);
    MatrixElement right = MatrixElement.next(in);
    MatrixElement addend = MatrixElement.next(in);
    if (left == MatrixElement.F16 && shape.equals(new Fragment.Shape(8, 8, 4))) {
      return quadPairs(in, result, addend, rowsOfA, rowsOfB);
    }
    int stored = isSparse ? shape.k() / 2 : shape.k();
    requireProduct(in, left, right, result, addend, stored);
    boolean fitsMetadata =
        shape.m() == 16 && stored * left.bits <= 256 && left.bits > 1 && left.bits < 64;
    if (!rowsOfA || rowsOfB || (isSparse && !fitsMetadata)) {
      throw in.unsupported("has a layout that jsim does not model");
    }
    TensorCore.DotProduct dot = TensorCore.decode(in, left, result, shape.k());
    Fragment.InRegisters d = Fragment.accumulator(result, shape.m(), shape.n()).destination(in);
    Fragment.InRegisters a = Fragment.factor(left, shape.m(), stored, true).source(in);
    Fragment.InRegisters b = Fragment.factor(right, shape.n(), shape.k(), false).source(in);
    Fragment.InRegisters c = Fragment.accumulator(addend, shape.m(), shape.n()).source(in);
    Function<List<PtxThread>, double[]> dense = isSparse ? expansion(in, a) : a::values;
    return onWholeWarp(
        false,
        warp ->
            d.scatter(
                warp,
                TensorCore.multiply(
                    dense.apply(warp), b.values(warp), c.values(warp), shape.k(), dot, result)));
  }

  /** Refuses the types and shapes whose fragments do not fill whole registers. */
  static void requireProduct(
      Instruction in,
      MatrixElement left,
      MatrixElement right,
      MatrixElement result,
      MatrixElement addend,
      int k) {
    if (left.bits != right.bits
        || k < 4 * left.perRegister()
        || left.isInteger() != (result == MatrixElement.S32)
        || result.bits < 16
        || addend.bits < 16) {
      throw in.unsupported("has types that do not fit its shape");
    }
  }

  /** An instruction that runs once, when the whole warp has reached it. */
  static DecodedInstruction onWholeWarp(boolean ordersMemory, Consumer<List<PtxThread>> action) {
    Wait.WholeWarp request = new Wait.WholeWarp(ordersMemory, action);
    return (thread, r) -> thread.await(request);
  }

  /**
   * Takes the metadata of a sparse A, which gives each stored unit its place in a group of four. A
   * unit is 16 bits of the wider types, and a byte of the others.
   */
  private static Function<List<PtxThread>, double[]> expansion(
      Instruction in, Fragment.InRegisters a) {
    int metadata = in.source(Type.B32);
    int selector = in.source(Type.B32);
    int bits = a.element().bits;
    int unitBits = bits >= 16 ? 16 : 8;
    int stored = a.columns();
    int lanes = stored * bits / unitBits / 8;
    return warp -> {
      double[] values = a.values(warp);
      double[] dense = new double[2 * values.length];
      int firstLane = (int) warp.get(0).frame().registers[selector] * lanes;
      for (int i = 0; i < values.length; i++) {
        int row = i / stored;
        int bit = i % stored * bits;
        int unit = bit / unitBits;
        // Rows r and r + 8 share a word for the wider types, and alternate by words otherwise.
        int lane = unitBits == 16 ? unit / 8 : unit / 16 * 2 + row / 8;
        int field = unitBits == 16 ? row / 8 * 8 + unit % 8 : unit % 16;
        long word = warp.get(row % 8 * 4 + ((firstLane + lane) & 3)).frame().registers[metadata];
        int place = unit / 2 * 4 + (int) (word >> (2 * field) & 3);
        dense[2 * row * stored + (place * unitBits + bit % unitBits) / bits] = values[i];
      }
      return dense;
    };
  }

  /** {@code m8n8k4} of halves is four products, which are stacked here as 32 rows. */
  private static DecodedInstruction quadPairs(
      Instruction in,
      MatrixElement result,
      MatrixElement addend,
      boolean rowsOfA,
      boolean rowsOfB) {
    requireProduct(in, MatrixElement.F16, MatrixElement.F16, result, addend, 8);
    Fragment alongK = new Fragment(MatrixElement.F16, List.of(-1, -2, -8, -16, -4), List.of(1, 2));
    Fragment acrossK = new Fragment(MatrixElement.F16, List.of(1, 2, -8, -16, -4), List.of(-1, -2));
    Fragment.InRegisters d = stackedAccumulator(result).destination(in);
    Fragment.InRegisters a = (rowsOfA ? alongK : acrossK).source(in);
    Fragment.InRegisters b = (rowsOfB ? acrossK : alongK).source(in);
    Fragment.InRegisters c = stackedAccumulator(addend).source(in);
    return onWholeWarp(
        false,
        warp -> {
          double[] left = a.values(warp);
          double[] right = b.values(warp);
          double[] sums = c.values(warp);
          long[] all = new long[sums.length];
          for (int i = 0; i < 4; i++) {
            long[] product =
                TensorCore.multiply(
                    quarter(left, i),
                    quarter(right, i),
                    quarter(sums, i),
                    4,
                    TensorCore.singles(),
                    result);
            System.arraycopy(product, 0, all, i * product.length, product.length);
          }
          d.scatter(warp, all);
        });
  }

  private static Fragment stackedAccumulator(MatrixElement element) {
    return element == MatrixElement.F16
        ? new Fragment(element, List.of(-1, -2, -8, -16, -4), List.of(1, 2, 4))
        : new Fragment(element, List.of(-1, 2, -8, -16, -4), List.of(1, -2, 4));
  }

  private static double[] quarter(double[] values, int index) {
    return Arrays.copyOfRange(values, index * values.length / 4, (index + 1) * values.length / 4);
  }
}
