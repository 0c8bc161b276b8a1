package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Bytes;
import dev.jtblgen.sim.internal.machine.Dispatch;
import dev.jtblgen.sim.internal.machine.Extent;
import dev.jtblgen.sim.internal.machine.Garbage;
import java.util.Arrays;

/** The contents of cb0, through which AMD's runtime tells a kernel about its launch. */
final class LaunchData {
  // The entries that hold the base addresses of the memories that are kept in global memory.
  static final int PRIVATE_MEMORY = 3;
  static final int LOCAL_MEMORY = 4;
  static final int CONSTANT_DATA = 8;

  private static final int ENTRIES = 15;

  private final byte[] bytes = Garbage.bytes(ENTRIES * Abi.SLOT);
  private final boolean widePointers;

  LaunchData(Dispatch dispatch, boolean widePointers) {
    this.widePointers = widePointers;
    Extent grid = dispatch.grid();
    Extent block = dispatch.block();
    Extent total = grid.times(block);
    put(0, total.x(), total.y(), total.z(), dispatch.dimensions());
    put(1, block.x(), block.y(), block.z(), 0);
    put(2, grid.x(), grid.y(), grid.z(), 0);
    // The floats 0, 0.5, 1 and 2.
    put(5, 0, 0x3F000000, 0x3F800000, 0x40000000);
    for (int entry = 6; entry <= 11; entry++) {
      put(entry, 0, 0, 0, 0);
    }
    putOffset(dispatch);
  }

  byte[] bytes() {
    return bytes;
  }

  /** Writes a memory's base address, and after it the bytes that each thread or group has there. */
  void putBase(int entry, long base, int size) {
    if (widePointers) {
      put(entry, (int) base, (int) (base >>> 32), size);
    } else {
      put(entry, (int) base, size);
    }
  }

  private void putOffset(Dispatch dispatch) {
    int[] offset = dispatch.offset().stream().mapToInt(Long::intValue).toArray();
    int product = Arrays.stream(offset).limit(dispatch.dimensions()).reduce(1, (a, b) -> a * b);
    put(6, offset[0], offset[1], offset[2], product);
    if (widePointers) {
      put(9, 0, offset[0], offset[1], offset[2]);
    } else {
      put(9, offset);
    }
  }

  private void put(int entry, int... lanes) {
    for (int lane = 0; lane < lanes.length; lane++) {
      Bytes.write(bytes, entry * Abi.SLOT + 4 * lane, 4, lanes[lane]);
    }
  }
}
