package dev.jtblgen.link;

import dev.jtblgen.mc.board.MemoryRegion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Hands out the addresses of one region from low to high, around those that are reserved. */
final class RegionAllocator {
  private final MemoryRegion region;
  private final List<Span> reserved = new ArrayList<>();
  private long next;

  RegionAllocator(MemoryRegion region, long start) {
    this.region = region;
    next = start;
  }

  void reserve(long start, long end) {
    reserved.add(new Span(region, start, end));
    reserved.sort(Comparator.comparingLong(Span::offset));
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
    for (Span taken : reserved) {
      if (start - taken.end() < 0 && taken.start() - (start + size) < 0) {
        start = OutputSection.align(taken.end(), alignment);
      }
    }
    next = start + size;
    return start;
  }

  /** Returns the longest range that is still free, which may be empty. */
  Span largestGap() {
    long end = region.origin() + region.size();
    List<Span> limits = new ArrayList<>(reserved);
    limits.add(new Span(region, end, end));
    var largest = new Span(region, next, next);
    long start = next;
    for (Span limit : limits) {
      if (limit.start() - start > largest.size()) {
        largest = new Span(region, start, limit.start());
      }
      start = limit.end() - start > 0 ? limit.end() : start;
    }
    return largest;
  }
}
