package dev.jtblgen.sim.internal.machine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A range of addresses in which regions are laid out in order, with unmapped gaps between them. */
public final class AddressSpace {
  /**
   * Beyond this many regions the gaps shrink, so that every thread of a large launch can malloc.
   */
  private static final int MANY_REGIONS = 1 << 14;

  private static final int NARROW_GAP = 256;

  private final String name;
  private final long start;
  private final long end;
  private final int gap;
  private final List<Region> regions = new ArrayList<>();
  private @Nullable Region recent;
  private boolean isShared;

  public AddressSpace(String name, long start, long end, int gap) {
    this.name = name;
    this.start = start;
    this.end = end;
    this.gap = gap;
  }

  /** Says that several threads can reach the regions that will be allocated here. */
  public AddressSpace share() {
    isShared = true;
    return this;
  }

  /** The same layout with garbage in it, for another block. */
  public AddressSpace freshCopy(long seed) {
    AddressSpace copy = new AddressSpace(name, start, end, gap);
    regions.forEach(region -> copy.regions.add(region.freshCopy(seed)));
    return copy;
  }

  public Region allocate(String object, byte[] bytes, int alignment) {
    return allocate(object, bytes, 0, bytes.length, alignment);
  }

  /**
   * Adds a region. Its address has the alignment asked for and no greater one, which exposes code
   * that assumes more.
   */
  public Region allocate(String object, byte[] bytes, int offset, int size, int alignment) {
    Region last = regions.isEmpty() ? null : regions.get(regions.size() - 1);
    long free = last == null ? start : last.base() + last.size();
    long base = Bytes.alignUp(free + gapBefore(regions.size()), alignment) | alignment;
    if (base + size > end) {
      throw new Trap(name + " memory has no room for " + object);
    }
    Region region = new Region(object, base, bytes, offset, size);
    regions.add(isShared ? region.share() : region);
    return region;
  }

  private int gapBefore(int index) {
    return index < MANY_REGIONS ? gap : Math.min(gap, NARROW_GAP);
  }

  public List<Region> regions() {
    return Collections.unmodifiableList(regions);
  }

  /** A mark for {@link #release}. */
  public int mark() {
    return regions.size();
  }

  /** Unmaps the regions allocated since a mark. */
  public void release(int mark) {
    while (regions.size() > mark) {
      regions.remove(regions.size() - 1);
      recent = null;
    }
  }

  public boolean covers(long address) {
    return address >= start && address < end;
  }

  /** Finds the region of an access and checks the access. */
  public Region access(long address, int length, int alignment, boolean store) {
    Region region = recent;
    if (region == null || !region.contains(address)) {
      if (regions.isEmpty() || !covers(address)) {
        throw new Trap(
            "out-of-bounds %s at address 0x%x, where there is no %s memory"
                .formatted(Region.describe(length, store), address, name));
      }
      region = nearest(address);
      recent = region;
    }
    region.check(address, length, alignment, store);
    return region;
  }

  /** The region that holds an address, or else the one that the access probably meant. */
  private Region nearest(long address) {
    int low = 0;
    int high = regions.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (regions.get(middle).base() - gapBefore(middle) / 2 <= address) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return regions.get(low);
  }
}
