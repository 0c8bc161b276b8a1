package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Completion;
import dev.jtblgen.sim.internal.machine.MemoryOrder;
import dev.jtblgen.sim.internal.machine.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** An asynchronous operation. Memory changes as late as it may: when a wait needs the result. */
final class AsyncTransfer {
  private final Completion read = new Completion();
  private final Completion written = new Completion();
  private final List<Runnable> stores = new ArrayList<>(1);

  /** Reads a source, whose length is in bytes, as words. */
  long[] load(PtxThread thread, CheckedAddress source, int length, int size) {
    long[] values = new long[(length + size - 1) / size];
    int whole = length - length % size;
    for (int done = 0; done < length; done += done < whole ? size : 1) {
      long part =
          thread.readAsync(source.region(), source.address() + done, done < whole ? size : 1, read);
      values[done / size] |= part << (8 * (done % size));
    }
    return values;
  }

  /**
   * Plans to write elements of a size.
   *
   * @param bytes which of each 16 bytes are written
   */
  void store(PtxThread thread, CheckedAddress target, long[] values, int size, int bytes) {
    plan(thread, target, values, size, bytes, MemoryOrder.PLAIN, (old, value) -> value);
  }

  /** Plans to combine each element with what memory then holds. */
  void reduce(
      PtxThread thread,
      CheckedAddress target,
      long[] values,
      Type type,
      Instruction.Ternary update) {
    plan(
        thread,
        target,
        values,
        type.size(),
        -1,
        MemoryOrder.VOLATILE,
        (old, value) -> update.apply(type.extend(old), type.extend(value), 0));
  }

  private void plan(
      PtxThread thread,
      CheckedAddress target,
      long[] values,
      int size,
      int bytes,
      MemoryOrder order,
      LongBinaryOperator update) {
    Region region = target.region();
    for (int i = 0; i < values.length; i++) {
      if ((bytes >> (i * size % 16) & 1) != 0) {
        thread.announceWrite(
            region, target.address() + (long) i * size, size, values[i], order, written);
      }
    }
    stores.add(
        () -> {
          for (int i = 0; i < values.length; i++) {
            long address = target.address() + (long) i * size;
            if ((bytes >> (i * size % 16) & 1) != 0) {
              if (region.isFreed()) {
                // The kernel has freed the destination since the copy began, so this check fails.
                region.check(address, size, 1, true);
              }
              region.write(
                  address, size, update.applyAsLong(region.read(address, size), values[i]));
            }
          }
        });
  }

  /** Records that the source has been read before this epoch, and may be changed after it. */
  void finishReading(Completion.Epoch epoch) {
    read.precede(epoch);
  }

  /**
   * Writes the result, unless that has been done, and orders the whole operation before a epoch.
   */
  void finish(Completion.Epoch epoch) {
    write();
    read.precede(epoch);
    written.precede(epoch);
  }

  void write() {
    stores.forEach(Runnable::run);
    stores.clear();
  }
}
