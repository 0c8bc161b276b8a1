package dev.jtblgen.sim.internal.amdil;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.sim.internal.machine.AddressSpace;
import dev.jtblgen.sim.internal.machine.Region;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The one flat memory behind all global UAVs, with the windows of emulated local and private
 * memory. It checks that each access uses the UAV that its buffer is bound to, and that no word is
 * both written and read through the cache.
 */
final class GlobalMemory {
  /** What the kernel has done with a buffer so far. The sets have a bit for each dword. */
  private static final class Usage {
    final int uav;
    final BitSet written = new BitSet();
    final BitSet cached = new BitSet();
    int arenaPart;

    Usage(int uav) {
      this.uav = uav;
    }
  }

  /** For a buffer that every UAV reaches. */
  static final int ANY_UAV = -1;

  static final long PRIVATE_WINDOW = 0x7000_0000L;

  private final long localBase;
  private final long privateBase;
  private final AddressSpace buffers;
  private final Map<Region, Usage> usage = new HashMap<>();

  /** With 64-bit addresses nothing lies below 4 GiB, so a truncated pointer faults. */
  GlobalMemory(boolean wide) {
    long highBits = wide ? 0x7F_0000_0000L : 0;
    localBase = highBits + 0x7000_0000L;
    privateBase = highBits + 0x8000_0000L;
    buffers =
        new AddressSpace("global", highBits + 0x1000_0000L, highBits + 0x6800_0000L, 1 << 16)
            .share();
  }

  long localBase() {
    return localBase;
  }

  long privateBase() {
    return privateBase;
  }

  Region allocate(String name, byte[] bytes, int uav) {
    Region region = buffers.allocate(name, bytes, 256);
    // A byte is fetched from a raw UAV by loading the dword around it.
    region.allowLoadsOfLastWord();
    usage.put(region, new Usage(uav));
    return region;
  }

  /** Checks an access and returns its region. */
  Region access(IlThread thread, Access access, long address) {
    if (address >= localBase && address < privateBase + PRIVATE_WINDOW) {
      return access.check(
          address < privateBase ? thread.group().emulatedLocal() : thread.emulatedPrivate(),
          address);
    }
    Region region = buffers.access(address, access.length(), access.alignment(), access.store());
    Usage used = requireNonNull(usage.get(region));
    Uav uav = access.uav();
    if (used.uav != ANY_UAV && used.uav != uav.boundId()) {
      throw new Trap(region.name() + " is bound to UAV " + used.uav + ", not to UAV " + uav.id());
    }
    if (uav.id() != uav.boundId()) {
      if (used.arenaPart != 0 && used.arenaPart != uav.id()) {
        throw new Trap(
            "arenas %d and %d must not overlap, but both reach %s"
                .formatted(used.arenaPart, uav.id(), region.name()));
      }
      used.arenaPart = uav.id();
    }
    if (access.store() || access.cached()) {
      int offset = (int) (address - region.base());
      for (int dword = offset / 4; dword * 4 < offset + access.length(); dword++) {
        (access.store() ? used.written : used.cached).set(dword);
        if (used.written.get(dword) && used.cached.get(dword)) {
          throw new Trap(
              "offset %d of %s is both written and read through the cache"
                  .formatted(dword * 4, region.name()));
        }
      }
    }
    return region;
  }

  /** The part of an access that is known when it is decoded. */
  record Access(Uav uav, int length, int alignment, boolean store, boolean cached) {
    Region check(Region region, long address) {
      region.check(address, length, alignment, store);
      return region;
    }
  }
}
