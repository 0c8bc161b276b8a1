package dev.jtblgen.link;

import dev.jtblgen.link.Layout.Occupant;
import dev.jtblgen.mc.board.MemoryRegion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the regions that are too full, and the sections that overlap or would not be loaded. */
final class LayoutChecks {
  private LayoutChecks() {}

  static void run(Layout layout, Diagnostics diagnostics) {
    Map<MemoryRegion, List<Occupant>> byRegion = new LinkedHashMap<>();
    for (Occupant occupant : layout.occupants) {
      byRegion.computeIfAbsent(occupant.region(), unused -> new ArrayList<>()).add(occupant);
    }
    byRegion.forEach((region, occupants) -> checkRoom(region, occupants, diagnostics));
    if (!diagnostics.hasErrors()) {
      checkOverlaps(layout.occupants, diagnostics);
    }
    if (layout.memories.dataSource.isPresent()) {
      warnOfUncopiedData(layout, diagnostics);
    }
  }

  private static void checkRoom(MemoryRegion region, List<Occupant> all, Diagnostics diagnostics) {
    long needed = all.stream().mapToLong(LayoutChecks::endOffset).max().orElse(0);
    String fault =
        region.equals(Memories.NO_RAM)
            ? "needs RAM, but no region of space 0 is writable"
            : "does not fit in the region '%s', which has %d bytes and overflows by %d"
                .formatted(region.name(), region.size(), needed - region.size());
    all.stream()
        .filter(occupant -> endOffset(occupant) > region.size())
        .min(Comparator.comparingLong(Occupant::offset))
        .ifPresent(
            first ->
                diagnostics.error(
                    first.section().message(Math.max(0, region.size() - first.offset()), fault)));
  }

  private static long endOffset(Occupant occupant) {
    return occupant.offset() + occupant.section().size;
  }

  private static void checkOverlaps(List<Occupant> occupants, Diagnostics diagnostics) {
    List<Occupant> sorted = new ArrayList<>(occupants);
    sorted.sort((a, b) -> Long.compareUnsigned(a.fileAddress(), b.fileAddress()));
    for (int i = 1; i < sorted.size(); i++) {
      OutputSection lower = sorted.get(i - 1).section();
      long address = sorted.get(i).fileAddress();
      long distance = address - sorted.get(i - 1).fileAddress();
      if (Long.compareUnsigned(distance, lower.size) < 0) {
        String other = lower.inputs.isEmpty() ? "" : " of " + lower.inputAt(distance).file.name;
        diagnostics.error(
            sorted
                .get(i)
                .section()
                .message(0, "overlaps %s%s at 0x%x".formatted(lower.name, other, address)));
      }
    }
  }

  private static void warnOfUncopiedData(Layout layout, Diagnostics diagnostics) {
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
}
