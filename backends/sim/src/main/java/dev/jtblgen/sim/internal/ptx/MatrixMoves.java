package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.MemoryOrder;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.ArrayList;
import java.util.List;

/** {@code ldmatrix}, {@code stmatrix} and {@code movmatrix}, on tiles of 8 by 8 halves. */
final class MatrixMoves {
  private static final int SIDE = 8;
  private static final int ROW_BYTES = 16;

  private MatrixMoves() {}

  static DecodedInstruction decode(Instruction in) {
    in.choice(".sync");
    in.choice(".aligned");
    in.choice(".m8n8");
    in.type(Type.B16);
    boolean transposes = in.flag(".trans");
    if (in.opcode().equals("movmatrix")) {
      Fragment.InRegisters d = tiles(1, transposes).destination(in);
      Fragment.InRegisters a = tiles(1, false).source(in);
      return MatrixProducts.onWholeWarp(false, warp -> d.scatter(warp, a.gather(warp)));
    }
    Fragment layout = tiles(in.choice(".x1", ".x2", ".x4").charAt(2) - '0', transposes);
    Space space = in.space();
    if (in.opcode().equals("ldmatrix")) {
      Fragment.InRegisters d = layout.destination(in);
      Pointer pointer = Pointer.next(in, space);
      return MatrixProducts.onWholeWarp(
          true,
          warp -> {
            long[] matrix = new long[d.rows() * SIDE];
            transfer(warp, pointer, matrix, false);
            d.scatter(warp, matrix);
          });
    }
    Pointer pointer = Pointer.next(in, space);
    Fragment.InRegisters a = layout.source(in);
    return MatrixProducts.onWholeWarp(true, warp -> transfer(warp, pointer, a.gather(warp), true));
  }

  /** Tiles one below another, so that lane n has the address of row n. */
  private static Fragment tiles(int count, boolean transposes) {
    Fragment one = Fragment.factor(MatrixElement.F16, SIDE, SIDE, false);
    Fragment tile = transposes ? one.transposed() : one;
    List<Integer> steps = new ArrayList<>(tile.indexSteps());
    for (int step = 1; step < count; step *= 2) {
      steps.add(-SIDE * step);
    }
    return new Fragment(tile.element(), tile.laneSteps(), steps);
  }

  private static void transfer(
      List<PtxThread> warp, Pointer pointer, long[] matrix, boolean store) {
    for (PtxThread thread : warp.subList(0, matrix.length / SIDE)) {
      thread.perform(
          () -> {
            long[] r = thread.frame().registers;
            if (pointer.space() == Space.GENERIC
                && thread.device().program().memories().spaceOf(pointer.address(r))
                    != Space.SHARED) {
              throw new Trap("the address of a row must be in shared memory");
            }
            CheckedAddress row = thread.locate(pointer, r, ROW_BYTES, ROW_BYTES, store);
            for (int column = 0; column < SIDE; column += 2) {
              int i = thread.lane() * SIDE + column;
              long address = row.address() + 2L * column;
              if (store) {
                thread.write(
                    row.region(), address, 4, matrix[i + 1] << 16 | matrix[i], MemoryOrder.PLAIN);
              } else {
                long pair = thread.read(row.region(), address, 4, MemoryOrder.PLAIN);
                matrix[i] = pair & 0xFFFF;
                matrix[i + 1] = pair >>> 16;
              }
            }
          });
    }
  }
}
