package dev.jtblgen.link;

import dev.jtblgen.link.Placer.Occupant;
import dev.jtblgen.mc.board.MemoryRegion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the regions that are too full, and the sections that overlap or would not be loaded. */
final class LayoutChecks {
  /** All of a program is held in memory, in arrays. */
  private static final long MAX_CONTENTS = 256 << 20;

  private final Layout layout;
  private final LiveSections live;
  private final Diagnostics diagnostics;

  LayoutChecks(Layout layout, LiveSections live, Diagnostics diagnostics) {
    this.layout = layout;
    this.live = live;
    this.diagnostics = diagnostics;
  }

  /** {@code filled} has the sections whose bytes are in the file, loaded or not. */
  void run(List<OutputSection> filled, HeapAndStack demands, boolean is64Bit) {
    Map<MemoryRegion, List<Occupant>> byRegion = new LinkedHashMap<>();
    for (Occupant occupant : layout.occupants()) {
      byRegion.computeIfAbsent(occupant.span().region(), unused -> new ArrayList<>()).add(occupant);
    }
    byRegion.forEach(this::checkRoom);
    if (diagnostics.hasErrors()) {
      return;
    }
    checkOverlaps();
    checkSize(filled);
    if (!is64Bit) {
      check32Bits();
    }
    if (!layout.memories.isHosted()) {
      demands.checkRoom(layout.free, diagnostics);
    }
    if (layout.memories.dataSource.isPresent()) {
      warnOfUncopiedData();
    }
  }

  private void checkRoom(MemoryRegion region, List<Occupant> occupants) {
    long needed = occupants.stream().mapToLong(LayoutChecks::endOffset).max().orElse(0);
    String fault =
        region.equals(Memories.NO_RAM)
            ? "needs RAM, but no region of space 0 is writable"
            : "does not fit in the region '%s', which has %d bytes and overflows by %d"
                .formatted(region.name(), region.size(), needed - region.size());
    occupants.stream()
        .filter(occupant -> endOffset(occupant) > region.size())
        .min(Comparator.comparingLong(occupant -> occupant.span().offset()))
        .map(
            first ->
                first.section().message(Math.max(0, region.size() - first.span().offset()), fault))
        .ifPresent(diagnostics::error);
  }

  private void checkOverlaps() {
    List<Occupant> sorted = new ArrayList<>(layout.occupants());
    sorted.sort((a, b) -> Long.compareUnsigned(fileAddress(a), fileAddress(b)));
    for (int i = 1; i < sorted.size(); i++) {
      OutputSection lower = sorted.get(i - 1).section();
      long address = fileAddress(sorted.get(i));
      long distance = address - fileAddress(sorted.get(i - 1));
      if (Long.compareUnsigned(distance, lower.size) < 0) {
        String file = lower.inputs.isEmpty() ? "" : " of " + lower.inputAt(distance).file.name;
        String fault = "overlaps %s%s at 0x%x".formatted(lower.name, file, address);
        diagnostics.error(sorted.get(i).section().message(0, fault));
      }
    }
  }

  private void checkSize(List<OutputSection> filled) {
    long total = 0;
    for (OutputSection section : filled) {
      total += section.size + section.alignment - 1;
      if (total > MAX_CONTENTS) {
        diagnostics.error(
            section.message(
                section.size - 1, "makes the program larger than 256 MiB, which is the limit"));
        return;
      }
    }
  }

  private void check32Bits() {
    for (Occupant occupant : layout.occupants()) {
      long last = fileAddress(occupant) + occupant.span().size() - 1;
      if ((fileAddress(occupant) | last) >>> 32 != 0) {
        String fault = "would end at 0x%x, which a 32-bit ELF file cannot say".formatted(last);
        diagnostics.error(occupant.section().message(0, fault));
      }
    }
  }

  private void warnOfUncopiedData() {
    if (!live.wantsAny(LinkerSymbols::isOfDataSource)) {
      layout.copied().stream()
          .filter(OutputSection::hasContents)
          .findFirst()
          .map(
              first ->
                  first.message(
                      0, "has initial values in ROM, but nothing uses __data_source to copy them"))
          .ifPresent(diagnostics::warning);
    }
    for (OutputSection section : layout.sections) {
      MemoryRegion region = section.chosenRegion;
      if (region != null
          && region.isWritable()
          && region.space() == 0
          && section.hasContents()
          && section.loadAddress == section.fileAddress) {
        diagnostics.warning(
            section.message(
                0,
                "has initial values that start-up code does not copy; a loader must put them in '%s'"
                    .formatted(region.name())));
      }
    }
  }

  private static long fileAddress(Occupant occupant) {
    return occupant.span().inFile(occupant.span().start());
  }

  private static long endOffset(Occupant occupant) {
    return occupant.span().offset() + occupant.span().size();
  }
}
