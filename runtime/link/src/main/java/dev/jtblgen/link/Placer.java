package dev.jtblgen.link;

import static dev.jtblgen.link.OutputSection.align;

import dev.jtblgen.mc.board.MemoryRegion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Puts sections in regions: at the addresses that options give, or else at the next free ones. */
final class Placer {
  /** Room that a section takes: where it is used, or where its first values are kept. */
  record Occupant(OutputSection section, Span span) {}

  private final Memories memories;
  private final Map<String, Long> addresses;
  private final Diagnostics diagnostics;
  private final Map<MemoryRegion, RegionAllocator> allocators = new HashMap<>();
  private final List<Occupant> occupants = new ArrayList<>();
  private final Set<String> honoured = new HashSet<>();

  Placer(Memories memories, Map<String, Long> addresses, Diagnostics diagnostics) {
    this.memories = memories;
    this.addresses = addresses;
    this.diagnostics = diagnostics;
  }

  List<Occupant> occupants() {
    return occupants;
  }

  RegionAllocator allocator(MemoryRegion region) {
    return allocators.computeIfAbsent(region, key -> new RegionAllocator(key, memories.start(key)));
  }

  /** Returns the end of sections that are laid one after the other. */
  static long endOf(List<OutputSection> block, long start) {
    long next = start;
    for (OutputSection section : block) {
      next = align(next, section.alignment) + section.size;
    }
    return next;
  }

  /** Places a section that has an address of its own. Later ones flow around it. */
  void placeFixed(OutputSection section) {
    long stated = addresses.getOrDefault(section.name, 0L);
    MemoryRegion region = section.chosenRegion;
    if (region == null) {
      region = new MemoryRegion(section.name, 0, stated, section.size, true, stated);
      diagnostics.warning(
          section.message(0, "is placed at 0x%x, where no region is".formatted(stated)));
    }
    honoured.add(section.name);
    put(section, region, stated - region.fileOrigin() + region.origin());
    checkAlignment(section, section.address);
    if (section.size > 0) {
      long page = memories.pageSize;
      allocator(region).reserve(section.address & -page, align(section.end(), page));
    }
  }

  /** Lays sections one after the other, at the address that an option gives to a name if any. */
  void place(String name, MemoryRegion usual, List<OutputSection> block) {
    honoured.add(name);
    Long stated = addresses.get(name);
    if (stated == null) {
      placeNext(usual, block);
      return;
    }
    Optional<MemoryRegion> region =
        memories.atFileAddress(stated).filter(found -> found.space() == usual.space());
    if (region.isEmpty()) {
      diagnostics.error(
          "%s cannot be placed at 0x%x: no region of its space is there".formatted(name, stated));
      placeNext(usual, block);
      return;
    }
    long start = stated - region.get().fileOrigin() + region.get().origin();
    block.stream()
        .filter(section -> section.size > 0)
        .max(Comparator.comparingLong(section -> section.alignment))
        .ifPresent(strictest -> checkAlignment(strictest, start));
    allocator(region.get()).moveTo(endOf(block, start));
    putAll(block, region.get(), start);
  }

  void placeNext(MemoryRegion region, List<OutputSection> block) {
    long alignment =
        block.stream().mapToLong(section -> section.alignment).reduce(memories.pageSize, Math::max);
    putAll(block, region, allocator(region).allocate(endOf(block, 0), alignment));
  }

  /** Records that a section, or the copy of its first values, takes room at an address. */
  void occupy(OutputSection section, MemoryRegion region, long address) {
    if (section.size > 0) {
      occupants.add(new Occupant(section, new Span(region, address, address + section.size)));
    }
  }

  /** Reports each section whose stated address was not used, since it lies inside a block. */
  void refuseOtherAddresses(List<OutputSection> sections) {
    for (OutputSection section : sections) {
      if (section.size > 0 && addresses.containsKey(section.name) && honoured.add(section.name)) {
        diagnostics.error(
            section.message(
                0, "cannot be placed: " + section.name + " must stay beside its neighbours"));
      }
    }
  }

  private void putAll(List<OutputSection> block, MemoryRegion region, long start) {
    long next = start;
    for (OutputSection section : block) {
      put(section, region, align(next, section.alignment));
      next = section.end();
    }
  }

  private void put(OutputSection section, MemoryRegion region, long address) {
    section.region = region;
    section.address = address;
    section.fileAddress = section.span().inFile(address);
    section.loadAddress = section.fileAddress;
    occupy(section, region, address);
  }

  private void checkAlignment(OutputSection section, long address) {
    if (align(address, section.alignment) != address) {
      diagnostics.error(
          section.message(
              0,
              "cannot be placed at 0x%x: the section must be aligned to %d bytes"
                  .formatted(address, section.alignment)));
    }
  }
}
