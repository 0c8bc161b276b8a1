package dev.jtblgen.link;

import static dev.jtblgen.link.OutputSection.align;

import dev.jtblgen.link.RegionAllocator.Range;
import dev.jtblgen.mc.board.MemoryRegion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Gives the output sections their addresses, and finds room for the heap and the stack. */
final class Layout {
  private static final long HOSTED_HEAP = 64 << 20;
  private static final long HOSTED_STACK = 8 << 20;

  /**
   * The sizes that the user has stated, and whether the program needs a heap and a stack at all.
   */
  record Demands(
      boolean hasHeap, OptionalLong heapSize, boolean hasStack, OptionalLong stackSize) {}

  /**
   * Room that a section takes in a region: where it is used, or where its first values are kept.
   *
   * @param address as instructions see it
   */
  record Occupant(OutputSection section, MemoryRegion region, long address, boolean isCopy) {
    long offset() {
      return address - region.origin();
    }

    long fileAddress() {
      return region.fileOrigin() + offset();
    }
  }

  /** Addresses in one region, as instructions see them. */
  record Span(MemoryRegion region, long start, long end) {}

  final Memories memories;
  final List<OutputSection> sections;
  final List<Occupant> occupants = new ArrayList<>();

  private final LinkOptions options;
  private final Diagnostics diagnostics;
  private final Map<MemoryRegion, RegionAllocator> allocators = new HashMap<>();
  private final Map<OutputSection, MemoryRegion> regions = new HashMap<>();
  private final Set<String> placedByOption = new HashSet<>();

  /** Start-up code may copy and clear by words. */
  private final long word;

  /** What start-up code copies, where it copies that from, and what it clears. */
  final Span data;

  final Span dataSource;
  final Span bss;
  final Span heap;
  final Span stack;

  Layout(
      List<OutputSection> sections,
      Memories memories,
      LinkOptions options,
      Demands demands,
      Diagnostics diagnostics) {
    this.sections = sections;
    this.memories = memories;
    this.options = options;
    this.diagnostics = diagnostics;
    word = Long.highestOneBit(options.pointerBits / 8);
    alignForStartUp();
    if (options.isHosted()) {
      reserve(SectionKind.HEAP, demands.hasHeap(), demands.heapSize(), HOSTED_HEAP);
      reserve(SectionKind.STACK, demands.hasStack(), demands.stackSize(), HOSTED_STACK);
    }
    sections.stream().filter(section -> section.isFixed).forEach(this::placeFixed);
    placeCode();
    if (!memories.areConstantsData()) {
      orderByDescribedCode();
      place(".rodata", memories.constants, between(SectionKind.RODATA, SectionKind.UNWIND_INDEX));
    }
    for (OutputSection section : sections) {
      if (section.chosenRegion != null && !isInMainFlow(section) && !section.isFixed) {
        place("", section.chosenRegion, List.of(section));
      }
    }
    List<OutputSection> copied = copied();
    List<OutputSection> cleared = between(SectionKind.TBSS, SectionKind.NAMED_BSS);
    placeVariables(copied, cleared);
    data = span(copied, word);
    bss = span(cleared, word);
    dataSource = memories.dataSource.map(rom -> placeCopy(copied, rom)).orElse(data);
    if (options.isHosted()) {
      heap = span(SectionKind.HEAP);
      stack = span(SectionKind.STACK);
    } else {
      Range free = allocator(memories.data).largestGap();
      stack = placeStack(free, demands);
      long start =
          Math.min(
                  align(free.start(), stackAlignment()) - free.start(),
                  stack.start() - free.start())
              + free.start();
      heap =
          new Span(memories.data, start, start + demands.heapSize().orElse(stack.start() - start));
    }
    refuseOtherAddresses();
  }

  /** Returns the one section of a kind that is not named. */
  OutputSection section(SectionKind kind) {
    return sections.stream().filter(section -> section.kind == kind).findFirst().orElseThrow();
  }

  Span span(SectionKind kind) {
    return span(List.of(section(kind)), 1);
  }

  Span span(List<OutputSection> neighbours, long endAlignment) {
    OutputSection first = neighbours.get(0);
    return new Span(
        regionOf(first),
        first.address,
        align(neighbours.get(neighbours.size() - 1).end(), endAlignment));
  }

  MemoryRegion regionOf(OutputSection section) {
    return regions.getOrDefault(section, Memories.NO_RAM);
  }

  /** The sections of some kinds that lie in the usual region for those kinds. */
  List<OutputSection> between(SectionKind first, SectionKind last) {
    return sections.stream()
        .filter(section -> section.kind.isBetween(first, last) && isInMainFlow(section))
        .toList();
  }

  /** The sections that are not empty, in the order of their file addresses. */
  List<OutputSection> byAddress() {
    return sections.stream()
        .filter(section -> section.size > 0)
        .sorted((a, b) -> Long.compareUnsigned(a.fileAddress, b.fileAddress))
        .toList();
  }

  /** The sections whose first values start-up code copies. */
  List<OutputSection> copied() {
    return between(
        memories.areConstantsData() ? SectionKind.RODATA : SectionKind.DATA, SectionKind.TDATA);
  }

  /** The alignment of the block of thread-local variables. */
  long threadAlignment() {
    return Math.max(section(SectionKind.TDATA).alignment, section(SectionKind.TBSS).alignment);
  }

  private boolean isInMainFlow(OutputSection section) {
    return !section.isFixed
        && (section.chosenRegion == null
            || (section.kind.isWritable() && section.chosenRegion.equals(memories.data)));
  }

  private void alignForStartUp() {
    section(SectionKind.TDATA).alignment = threadAlignment();
    for (SectionKind kind : List.of(copied().get(0).kind, SectionKind.TBSS, SectionKind.NOINIT)) {
      section(kind).alignment = Math.max(word, section(kind).alignment);
    }
  }

  /** The strictest that any usual ABI with such pointers asks for. */
  private long stackAlignment() {
    return Math.max(options.stackAlignment, word >= 4 ? 16 : word);
  }

  private void reserve(SectionKind kind, boolean isUsed, OptionalLong stated, long usual) {
    if (isUsed) {
      OutputSection section = section(kind);
      section.alignment = stackAlignment();
      section.size =
          align(stated.orElse(Math.min(usual, memories.data.size() / 8)), section.alignment);
    }
  }

  private void placeCode() {
    List<OutputSection> code = between(SectionKind.VECTORS, SectionKind.NAMED_CODE);
    long dataSize = align(endOf(copied(), 0), word);
    long start = options.sectionAddresses.getOrDefault(".text", memories.code.origin());
    long fixed =
        occupants.stream()
            .filter(each -> each.region().equals(memories.code))
            .mapToLong(each -> each.section().size)
            .sum();
    if (memories.areConstantsData()
        && memories.dataSource.isPresent()
        && !memories.reachesCodeAt(align(endOf(code, start + fixed), word) + dataSize)) {
      section(SectionKind.EARLY_DATA_SOURCE).size = dataSize;
      section(SectionKind.EARLY_DATA_SOURCE).alignment = word;
    }
    place(".text", memories.code, code);
  }

  /** An unwinder searches its index by address, so the index follows the order of the code. */
  private void orderByDescribedCode() {
    for (OutputSection section : between(SectionKind.RODATA, SectionKind.UNWIND_INDEX)) {
      if (section.inputs.stream().anyMatch(input -> input.described().isPresent())) {
        section.inputs.sort(
            Comparator.comparingLong(
                input -> input.described().map(InputSection::address).orElse(0L)));
        section.measure();
      }
    }
  }

  private void placeVariables(List<OutputSection> copied, List<OutputSection> cleared) {
    List<OutputSection> rest = between(SectionKind.NOINIT, SectionKind.STACK);
    List<OutputSection> block = new ArrayList<>(copied);
    String name = ".data";
    // Thread-local variables span the end of the data and the start of the zeros.
    if (options.sectionAddresses.containsKey(".bss") && section(SectionKind.TBSS).size == 0) {
      place(name, memories.data, block);
      block = new ArrayList<>();
      name = ".bss";
    }
    block.addAll(cleared);
    if (options.sectionAddresses.containsKey(".noinit")) {
      place(name, memories.data, block);
      block = new ArrayList<>();
      name = ".noinit";
    }
    block.addAll(rest);
    place(name, memories.data, block);
  }

  private void placeFixed(OutputSection section) {
    long fileAddress = options.sectionAddresses.getOrDefault(section.name, 0L);
    MemoryRegion region = section.chosenRegion;
    if (region == null) {
      region = new MemoryRegion(section.name, 0, fileAddress, section.size, true, fileAddress);
      diagnostics.warning(
          section.message(0, "is placed at 0x%x, where no region is".formatted(fileAddress)));
    }
    long address = fileAddress - region.fileOrigin() + region.origin();
    placedByOption.add(section.name);
    put(section, region, address);
    checkAlignment(section, address);
    if (section.size > 0) {
      allocator(region)
          .reserve(address & -memories.pageSize, align(section.end(), memories.pageSize));
    }
  }

  /** Lays sections one after the other: at the address that an option gives a name, or next. */
  private void place(String name, MemoryRegion usual, List<OutputSection> block) {
    Long stated = options.sectionAddresses.get(name);
    Optional<MemoryRegion> chosen =
        stated == null ? Optional.empty() : memories.atFileAddress(stated);
    MemoryRegion region = chosen.orElse(usual);
    RegionAllocator allocator = allocator(region);
    long start;
    if (stated != null && chosen.isPresent() && region.space() == usual.space()) {
      start = stated - region.fileOrigin() + region.origin();
      allocator.moveTo(endOf(block, start));
      block.stream()
          .filter(section -> section.size > 0)
          .max(Comparator.comparingLong(section -> section.alignment))
          .ifPresent(strictest -> checkAlignment(strictest, start));
    } else {
      long alignment = block.stream().mapToLong(section -> section.alignment).max().orElse(1);
      start = allocator.allocate(endOf(block, 0), Math.max(alignment, memories.pageSize));
      if (stated != null) {
        diagnostics.error(
            "%s cannot be placed at 0x%x: no region of its space is there".formatted(name, stated));
      }
    }
    placedByOption.add(name);
    long next = start;
    for (OutputSection section : block) {
      put(section, region, align(next, section.alignment));
      next = section.end();
    }
  }

  private static long endOf(List<OutputSection> block, long start) {
    long next = start;
    for (OutputSection section : block) {
      next = align(next, section.alignment) + section.size;
    }
    return next;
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

  private void put(OutputSection section, MemoryRegion region, long address) {
    var occupant = new Occupant(section, region, address, false);
    regions.put(section, region);
    section.address = address;
    section.fileAddress = occupant.fileAddress();
    section.loadAddress = section.fileAddress;
    if (section.size > 0) {
      occupants.add(occupant);
    }
  }

  /** Puts the first values of the variables in ROM, as one block that keeps their distances. */
  private Span placeCopy(List<OutputSection> copied, MemoryRegion rom) {
    long size = data.end() - data.start();
    OutputSection early = section(SectionKind.EARLY_DATA_SOURCE);
    long start = early.size > 0 ? early.address : allocator(rom).allocate(size, word);
    for (OutputSection section : copied) {
      var copy = new Occupant(section, rom, start + section.address - data.start(), true);
      section.loadAddress = copy.fileAddress();
      if (section.size > 0 && early.size == 0) {
        occupants.add(copy);
      }
    }
    return new Span(rom, start, start + size);
  }

  /** The stack ends where the free RAM ends. Unless a size is stated, it gets half of that RAM. */
  private Span placeStack(Range free, Demands demands) {
    long room =
        Math.max(0, (free.end() & -stackAlignment()) - align(free.start(), stackAlignment()));
    long top = room == 0 ? free.end() : free.end() & -stackAlignment();
    long stated = demands.heapSize().orElse(0) + demands.stackSize().orElse(0);
    if (stated > room || (demands.hasStack() && room == 0)) {
      diagnostics.error(
          memories.data.equals(Memories.NO_RAM)
              ? "the stack needs RAM, but no region of space 0 is writable"
              : "the region '%s' has %d bytes left after the variables, but the heap and the stack need %s"
                  .formatted(memories.data.name(), room, stated == 0 ? "some" : stated));
    }
    long usual =
        demands.heapSize().isPresent()
            ? room - demands.heapSize().getAsLong()
            : Math.min(HOSTED_STACK, room / 2 & -stackAlignment());
    return new Span(memories.data, top - demands.stackSize().orElse(usual), top);
  }

  private void refuseOtherAddresses() {
    for (OutputSection section : sections) {
      if (section.size > 0
          && options.sectionAddresses.containsKey(section.name)
          && !placedByOption.contains(section.name)) {
        diagnostics.error(
            section.message(
                0, "cannot be placed: " + section.name + " must stay beside its neighbours"));
      }
    }
  }

  private RegionAllocator allocator(MemoryRegion region) {
    return allocators.computeIfAbsent(region, key -> new RegionAllocator(key, memories.start(key)));
  }
}
