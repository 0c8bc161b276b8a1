package dev.jtblgen.link;

import static dev.jtblgen.link.OutputSection.align;

import dev.jtblgen.link.Placer.Occupant;
import dev.jtblgen.mc.board.MemoryRegion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Gives the output sections their addresses: the code, the constants, and then the variables. */
final class Layout {
  final Memories memories;
  final List<OutputSection> sections;

  /** What start-up code copies. */
  final Span data;

  /** Where start-up code copies from; the same as {@link #data} if a loader fills the RAM. */
  final Span dataSource;

  /** What start-up code clears. */
  final Span bss;

  /** The RAM that is left for the heap and the stack. */
  final Span free;

  final Span heap;
  final Span stack;

  private final LinkOptions options;
  private final Placer placer;

  /** Start-up code may copy and clear by words. */
  private final long word;

  Layout(
      List<OutputSection> sections,
      Memories memories,
      HeapAndStack demands,
      LinkOptions options,
      Diagnostics diagnostics) {
    this.sections = sections;
    this.memories = memories;
    this.options = options;
    placer = new Placer(memories, options.sectionAddresses, diagnostics);
    word = options.wordSize();
    alignForStartUp();
    if (options.isHosted()) {
      demands.sizeSections(
          section(SectionKind.HEAP), section(SectionKind.STACK), memories.data.size());
    }
    sections.stream().filter(section -> section.isFixed).forEach(placer::placeFixed);
    placeCode();
    placeConstants();
    placeInChosenRegions();
    placeVariables();
    placer.refuseOtherAddresses(sections);

    data = inWords(copied());
    bss = inWords(cleared());
    dataSource = memories.dataSource.map(this::placeCopy).orElse(data);
    free = placer.allocator(memories.data).largestGap();
    heap = options.isHosted() ? section(SectionKind.HEAP).span() : demands.heap(free);
    stack = options.isHosted() ? section(SectionKind.STACK).span() : demands.stack(free);
  }

  /** Returns the one section of a kind that is not named. */
  OutputSection section(SectionKind kind) {
    return sections.stream().filter(section -> section.kind == kind).findFirst().orElseThrow();
  }

  /** The sections that are not empty, in the order of their file addresses. */
  List<OutputSection> byAddress() {
    return sections.stream()
        .filter(section -> section.size > 0)
        .sorted((a, b) -> Long.compareUnsigned(a.fileAddress, b.fileAddress))
        .toList();
  }

  List<Occupant> occupants() {
    return placer.occupants();
  }

  List<OutputSection> code() {
    return between(SectionKind.VECTORS, SectionKind.NAMED_CODE);
  }

  /** The sections whose first values start-up code copies. */
  List<OutputSection> copied() {
    return between(
        memories.areConstantsData() ? SectionKind.RODATA : SectionKind.DATA, SectionKind.TDATA);
  }

  /** The first thread's variables: the last of those that are copied, and the first zeros. */
  List<OutputSection> threadLocal() {
    return between(SectionKind.TDATA, SectionKind.TBSS);
  }

  long threadAlignment() {
    return Math.max(section(SectionKind.TDATA).alignment, section(SectionKind.TBSS).alignment);
  }

  private List<OutputSection> cleared() {
    return between(SectionKind.TBSS, SectionKind.NAMED_BSS);
  }

  /** The sections of some kinds that lie in the usual region for those kinds. */
  private List<OutputSection> between(SectionKind first, SectionKind last) {
    return sections.stream()
        .filter(section -> section.kind.isBetween(first, last) && isInUsualRegion(section))
        .toList();
  }

  private boolean isInUsualRegion(OutputSection section) {
    return !section.isFixed
        && (section.chosenRegion == null
            || (section.kind.isWritable() && section.chosenRegion.equals(memories.data)));
  }

  private Span inWords(List<OutputSection> neighbours) {
    Span exact = Runs.span(neighbours);
    return new Span(exact.region(), exact.start(), align(exact.end(), word));
  }

  private void alignForStartUp() {
    section(SectionKind.TDATA).alignment = threadAlignment();
    for (OutputSection first :
        List.of(copied().get(0), section(SectionKind.TBSS), section(SectionKind.NOINIT))) {
      first.alignment = Math.max(word, first.alignment);
    }
  }

  private void placeCode() {
    if (memories.areConstantsData() && memories.dataSource.isPresent()) {
      long fixed =
          occupants().stream()
              .filter(occupant -> occupant.span().region().equals(memories.code))
              .mapToLong(occupant -> occupant.span().size())
              .sum();
      long start = options.sectionAddresses.getOrDefault(".text", memories.code.origin() + fixed);
      long dataSize = align(Placer.endOf(copied(), 0), word);
      if (!memories.reachesCodeAt(align(Placer.endOf(code(), start), word) + dataSize)) {
        section(SectionKind.EARLY_DATA_SOURCE).size = dataSize;
        section(SectionKind.EARLY_DATA_SOURCE).alignment = word;
      }
    }
    placer.place(".text", memories.code, code());
  }

  private void placeConstants() {
    if (!memories.areConstantsData()) {
      List<OutputSection> constants = between(SectionKind.RODATA, SectionKind.UNWIND_INDEX);
      constants.forEach(Layout::orderByDescribedCode);
      placer.place(".rodata", memories.constants, constants);
    }
  }

  /** An unwinder searches its index by address, so the index follows the order of the code. */
  private static void orderByDescribedCode(OutputSection section) {
    section.inputs.sort(
        Comparator.comparingLong(input -> input.described().map(InputSection::address).orElse(0L)));
    section.measure();
  }

  private void placeInChosenRegions() {
    for (OutputSection section : sections) {
      if (section.chosenRegion != null && !section.isFixed && !isInUsualRegion(section)) {
        placer.placeNext(section.chosenRegion, List.of(section));
      }
    }
  }

  /** The variables are one block, unless an option gives a later part an address of its own. */
  private void placeVariables() {
    List<OutputSection> block = new ArrayList<>(copied());
    String name = ".data";
    if (options.sectionAddresses.containsKey(".bss") && section(SectionKind.TBSS).size == 0) {
      placer.place(name, memories.data, block);
      block.clear();
      name = ".bss";
    }
    block.addAll(cleared());
    if (options.sectionAddresses.containsKey(".noinit")) {
      placer.place(name, memories.data, block);
      block.clear();
      name = ".noinit";
    }
    block.addAll(between(SectionKind.NOINIT, SectionKind.STACK));
    placer.place(name, memories.data, block);
  }

  /** Puts the first values of the variables in ROM, as one block that keeps their distances. */
  private Span placeCopy(MemoryRegion rom) {
    OutputSection early = section(SectionKind.EARLY_DATA_SOURCE);
    long start = early.size > 0 ? early.address : placer.allocator(rom).allocate(data.size(), word);
    var copy = new Span(rom, start, start + data.size());
    for (OutputSection section : copied()) {
      long address = start + section.address - data.start();
      section.loadAddress = copy.inFile(address);
      if (early.size == 0) {
        placer.occupy(section, rom, address);
      }
    }
    return copy;
  }
}
