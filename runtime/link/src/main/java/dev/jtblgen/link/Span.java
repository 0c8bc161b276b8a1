package dev.jtblgen.link;

import dev.jtblgen.mc.board.MemoryRegion;

/**
 * Addresses in one region, as instructions see them. Addresses are compared by their difference, so
 * that a region may lie anywhere in 64 bits.
 */
record Span(MemoryRegion region, long start, long end) {
  long size() {
    return end - start;
  }

  /** The distance of the start from the region's origin. */
  long offset() {
    return start - region.origin();
  }

  /** Returns an address of the region as the ELF file has it. */
  long inFile(long address) {
    return address - region.origin() + region.fileOrigin();
  }
}
