package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** The bytes of global memory that a launch has written, which {@code ld.global.nc} may not see. */
final class GlobalStores {
  private final Map<Region, BitSet> written = new HashMap<>();
  private boolean isRecording;

  /** Only a program that has such a load pays for the record. */
  void startRecording() {
    isRecording = true;
  }

  void record(Region region, long address, int length) {
    if (isRecording) {
      int offset = (int) (address - region.base());
      written.computeIfAbsent(region, unused -> new BitSet()).set(offset, offset + length);
    }
  }

  void forget(Region region) {
    written.remove(region);
  }

  void requireUnwritten(Region region, long address, int length) {
    BitSet bytes = written.get(region);
    int offset = (int) (address - region.base());
    if (bytes != null && !bytes.get(offset, offset + length).isEmpty()) {
      throw new Trap(
          "offset %d of %s is read through the non-coherent cache after the kernel wrote it"
              .formatted(offset, region.name()));
    }
  }
}
