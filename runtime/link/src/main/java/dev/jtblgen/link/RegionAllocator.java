package dev.jtblgen.link;

import dev.jtblgen.mc.board.MemoryRegion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Hands out the addresses of one region from low to high, around those that are reserved. */
final class RegionAllocator {
  /** Addresses as instructions see them. They are compared by difference, so all 64 bits work. */
  record Range(long start, long end) {
    long size() {
      return end - start;
    }
  }

  private final MemoryRegion region;
  private final List<Range> reserved = new ArrayList<>();
  private long next;

  RegionAllocator(MemoryRegion region, long start) {
    this.region = region;
    next = start;
  }

  void reserve(long start, long end) {
    reserved.add(new Range(start, end));
    reserved.sort(Comparator.comparingLong(range -> range.start() - region.origin()));
  }

  /** Makes the next allocation start at an address. */
  void moveTo(long address) {
    next = address;
  }

  /** Returns the next free address for some bytes. They may run past the region's end. */
  long allocate(long size, long alignment) {
    long start = OutputSection.align(next, alignment);
    if (size == 0) {
      return start;
    }
    for (Range range : reserved) {
      if (start - range.end() < 0 && range.start() - (start + size) < 0) {
        start = OutputSection.align(range.end(), alignment);
      }
    }
    next = start + size;
    return start;
  }

  /** Returns the longest range that is still free, which may be empty. */
  Range largestGap() {
    long end = region.origin() + region.size();
    List<Range> limits = new ArrayList<>(reserved);
    limits.add(new Range(end, end));
    var largest = new Range(next, next);
    long start = next;
    for (Range limit : limits) {
      if (limit.start() - start > largest.size()) {
        largest = new Range(start, limit.start());
      }
      start = limit.end() - start > 0 ? limit.end() : start;
    }
    return largest;
  }
}
