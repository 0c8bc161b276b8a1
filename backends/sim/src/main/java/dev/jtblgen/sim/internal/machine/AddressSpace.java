package dev.jtblgen.sim.internal.machine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A range of addresses in which regions are laid out in order, with unmapped gaps between them.
 * Freed addresses are used again only once the range is full, and then in rotation, so that a use
 * after free faults for as long as possible.
 */
public final class AddressSpace {
  /**
   * Beyond this many regions the gaps shrink, so that every thread of a large launch can malloc.
   */
  private static final int MANY_REGIONS = 1 << 14;

  private static final int NARROW_GAP = 256;

  /** Each freed region keeps its own name and bounds until this many have been freed. */
  private static final int MANY_FREED = 1 << 16;

  private final String name;
  private final long start;
  private final long end;
  private final int gap;
  private final List<Region> regions = new ArrayList<>();
  private @Nullable Region recent;
  private boolean isShared;
  private int freedSinceMerge;

  /** How many regions have been merged into their neighbours. */
  private long merged;

  /** Where the search for freed addresses goes on. */
  private long nextReused;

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
    long free = regions.isEmpty() ? start : regions.get(regions.size() - 1).end();
    long base = alignExactly(free + gapBefore(regions.size() + merged), alignment);
    int index = regions.size();
    if (base + size > end) {
      base = findFreed(size, alignment);
      if (base < 0) {
        mergeFreed();
        nextReused = start;
        base = findFreed(size, alignment);
      }
      if (base < 0) {
        throw new Trap(name + " memory has no room for " + object);
      }
      index = reuse(base, size);
    }
    Region region = new Region(object, base, bytes, offset, size);
    regions.add(index, isShared ? region.share() : region);
    return region;
  }

  private static long alignExactly(long address, int alignment) {
    return Bytes.alignUp(address, alignment) | alignment;
  }

  private int gapBefore(long index) {
    return index < MANY_REGIONS ? gap : Math.min(gap, NARROW_GAP);
  }

  /** Releases the contents of a region at once, and its addresses when they are needed. */
  public void free(Region region) {
    if (++freedSinceMerge > Math.max(MANY_FREED, regions.size() / 2)) {
      mergeFreed();
    }
    region.free();
  }

  /** The next freed address with room for {@code size} bytes, or -1. */
  private long findFreed(int size, int alignment) {
    for (int index = indexAt(nextReused); index < regions.size(); index++) {
      Region region = regions.get(index);
      long base = alignExactly(Math.max(region.base(), nextReused), alignment);
      if (region.isFreed() && base + size <= region.end()) {
        return base;
      }
    }
    return -1;
  }

  /** Cuts a range out of the freed region that holds it, and returns the index for a new region. */
  private int reuse(long base, int size) {
    int index = indexAt(base);
    Region freed = regions.remove(index);
    recent = null;
    nextReused = base + size + NARROW_GAP;
    if (nextReused < freed.end()) {
      regions.add(index, Region.freed(nextReused, freed.end()));
    }
    if (freed.base() < base - NARROW_GAP) {
      regions.add(index++, Region.freed(freed.base(), base - NARROW_GAP));
    }
    return index;
  }

  /** Replaces each run of freed regions by one region, as far as its size fits an int. */
  private void mergeFreed() {
    int kept = 0;
    for (int index = 0; index < regions.size(); index++) {
      Region region = regions.get(index);
      Region before = kept == 0 ? null : regions.get(kept - 1);
      if (before != null
          && before.isFreed()
          && region.isFreed()
          && region.end() - before.base() <= Integer.MAX_VALUE) {
        regions.set(kept - 1, Region.freed(before.base(), region.end()));
        merged++;
      } else {
        regions.set(kept++, region);
      }
    }
    regions.subList(kept, regions.size()).clear();
    freedSinceMerge = 0;
    recent = null;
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
    int index = indexAt(address);
    Region below = regions.get(index);
    if (index + 1 == regions.size()) {
      return below;
    }
    Region above = regions.get(index + 1);
    long reach = Math.min(gapBefore(index + 1), above.base() - below.end()) / 2;
    return address >= above.base() - reach ? above : below;
  }

  /** The index of the last region that starts at or below an address, or else 0. */
  private int indexAt(long address) {
    int low = 0;
    int high = regions.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (regions.get(middle).base() <= address) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
