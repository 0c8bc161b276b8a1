package dev.jtblgen.sim.internal.ptx;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a matrix is spread over the registers of a warp. Each bit of a lane's number, and each bit of
 * an element's index in its lane, moves the element by some rows or columns.
 *
 * @param laneSteps for each bit, the columns that it adds; or, if negative, the rows
 * @param indexSteps the same, where 0 means that the bit picks a second copy of the element
 */
record Fragment(MatrixElement element, List<Integer> laneSteps, List<Integer> indexSteps) {
  /** The shape of a product: A is m by k, B is k by n, and C and D are m by n. */
  record Shape(int m, int n, int k) {
    private static final Pattern NAME =
        Pattern.compile("\\.m(8|16|32)n(8|16|32)k(4|8|16|32|64|128|256)");

    static Shape next(Instruction in) {
      Matcher name = in.take(text -> NAME.matcher(text).matches() ? NAME.matcher(text) : null);
      if (name == null || !name.matches()) {
        throw in.unsupported("lacks a shape that jsim models");
      }
      return new Shape(
          Integer.parseInt(name.group(1)),
          Integer.parseInt(name.group(2)),
          Integer.parseInt(name.group(3)));
    }
  }

  /**
   * The usual layout, in tiles of 8 rows: four lanes share a row, and each has a run of it.
   *
   * @param run the adjacent elements that a lane has
   * @param pairsTiles whether the tile below comes before the tile to the right
   */
  static Fragment tiled(MatrixElement element, int rows, int columns, int run, boolean pairsTiles) {
    List<Integer> steps = new ArrayList<>();
    for (int step = 1; step < run; step *= 2) {
      steps.add(step);
    }
    int rowStep = 8;
    if (pairsTiles && rows > rowStep) {
      steps.add(-rowStep);
      rowStep *= 2;
    }
    for (int step = 4 * run; step < columns; step *= 2) {
      steps.add(step);
    }
    for (; rowStep < rows; rowStep *= 2) {
      steps.add(-rowStep);
    }
    return new Fragment(element, List.of(run, 2 * run, -1, -2, -4), steps);
  }

  /** A, or the transpose of B, of {@code mma}. */
  static Fragment factor(MatrixElement element, int rows, int k, boolean pairsTiles) {
    return tiled(element, rows, k, element.perRegister(), pairsTiles);
  }

  static Fragment accumulator(MatrixElement element, int rows, int columns) {
    return tiled(element, rows, columns, 2, true);
  }

  Fragment transposed() {
    return new Fragment(
        element,
        laneSteps.stream().map(step -> -step).toList(),
        indexSteps.stream().map(step -> -step).toList());
  }

  /** This layout, repeated until it fills some registers. */
  Fragment repeated(int registers) {
    List<Integer> steps = new ArrayList<>(indexSteps);
    while (1 << steps.size() < registers * element.perRegister()) {
      steps.add(0);
    }
    return new Fragment(element, laneSteps, steps);
  }

  /** The number of elements in a lane. */
  int size() {
    return 1 << indexSteps.size();
  }

  int registers() {
    return Math.max(1, size() / element.perRegister());
  }

  int rows() {
    return row(Block.WARP_SIZE - 1, size() - 1) + 1;
  }

  int columns() {
    return column(Block.WARP_SIZE - 1, size() - 1) + 1;
  }

  int row(int lane, int index) {
    return sum(laneSteps, lane, -1) + sum(indexSteps, index, -1);
  }

  int column(int lane, int index) {
    return sum(laneSteps, lane, 1) + sum(indexSteps, index, 1);
  }

  private static int sum(List<Integer> steps, int bits, int direction) {
    int total = 0;
    for (int rest = bits; rest != 0; rest &= rest - 1) {
      total += Math.max(0, direction * steps.get(Integer.numberOfTrailingZeros(rest)));
    }
    return total;
  }

  /** A fragment with the slots of its registers. */
  static final class InRegisters {
    private final MatrixElement element;
    private final int[] slots;
    private final int size;
    private final int rows;
    private final int columns;
    private final int[] places;

    InRegisters(Fragment layout, int[] slots) {
      this.element = layout.element();
      this.slots = slots;
      this.size = layout.size();
      this.rows = layout.rows();
      this.columns = layout.columns();
      // A row-major place is the sum of a part for the lane and a part for the index.
      this.places = new int[Block.WARP_SIZE + size];
      Arrays.setAll(
          places,
          i ->
              i < Block.WARP_SIZE
                  ? layout.row(i, 0) * columns + layout.column(i, 0)
                  : layout.row(0, i - Block.WARP_SIZE) * columns
                      + layout.column(0, i - Block.WARP_SIZE));
    }

    MatrixElement element() {
      return element;
    }

    int rows() {
      return rows;
    }

    int columns() {
      return columns;
    }

    /** The bits of the matrix, row by row. Of an element's two copies, the first counts. */
    long[] gather(List<PtxThread> warp) {
      long[] matrix = new long[rows * columns];
      int perRegister = element.perRegister();
      for (PtxThread thread : warp) {
        long[] r = thread.frame().registers;
        for (int i = size - 1; i >= 0; i--) {
          matrix[places[thread.lane()] + places[Block.WARP_SIZE + i]] =
              (r[slots[i / perRegister]] >>> (element.bits * (i % perRegister))) & element.mask();
        }
      }
      return matrix;
    }

    double[] values(List<PtxThread> warp) {
      return Arrays.stream(gather(warp)).mapToDouble(element::decode).toArray();
    }

    void scatter(List<PtxThread> warp, long[] matrix) {
      int perRegister = element.perRegister();
      for (PtxThread thread : warp) {
        long[] r = thread.frame().registers;
        for (int i = 0; i < size; i++) {
          long before = i % perRegister == 0 ? 0 : r[slots[i / perRegister]];
          long value = matrix[places[thread.lane()] + places[Block.WARP_SIZE + i]];
          r[slots[i / perRegister]] = before | value << (element.bits * (i % perRegister));
        }
      }
    }
  }

  /** Takes the next operand as this fragment's registers. */
  InRegisters source(Instruction in) {
    return new InRegisters(this, in.sources(element.register(), registers()));
  }

  InRegisters destination(Instruction in) {
    return new InRegisters(this, in.destinations(element.register(), registers()));
  }
}
