package dev.jtblgen.model.internal.board;

import static dev.jtblgen.model.internal.board.BoardRecords.error;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.board.BoardModel.Kind;
import dev.jtblgen.model.internal.board.BoardModel.Region;
import dev.jtblgen.model.internal.machine.MachineModel;
import dev.jtblgen.model.internal.machine.Memories;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The regions of memory that a description states, or else those that its pointers suggest. */
final class MemoryMap {
  /** In a file, the spaces lie this far apart, as in those of avr-gcc. */
  private static final long LEAST_STRIDE = 1 << 23;

  private static final long DEFAULT_END = 1 << 26;
  private static final int MOST_ADDRESS_BITS = 62;

  private final BoardRecords records;
  private final Map<Integer, Integer> bitsOfSpace = new LinkedHashMap<>();
  private final int codeSpace;
  private final List<Region> regions = new ArrayList<>();

  MemoryMap(BoardRecords records, MachineModel machine) {
    this.records = records;
    bitsOfSpace.put(0, bits(machine.pointerType()));
    for (Memories.Space each : machine.memories().spaces()) {
      bitsOfSpace.put((int) each.number(), bits(each.pointerType()));
    }
    codeSpace =
        bitsOfSpace.keySet().stream()
            .filter(space -> List.of(machine.dataLayout().split("-", -1)).contains("P" + space))
            .findFirst()
            .orElse(0);
  }

  private static int bits(String type) {
    return Math.min(Integer.parseInt(type.substring(1)), MOST_ADDRESS_BITS);
  }

  int codeSpace() {
    return codeSpace;
  }

  List<Region> regions() {
    return List.copyOf(regions);
  }

  boolean holdsPrograms() {
    return regions.stream().anyMatch(it -> it.kind() != Kind.DEVICE);
  }

  /** The ROM or RAM that has an address. */
  Optional<Region> holderOf(int space, long address) {
    return regions.stream()
        .filter(it -> it.kind() != Kind.DEVICE && it.space() == space)
        .filter(it -> address >= it.origin() && address - it.origin() < it.size())
        .findFirst();
  }

  /** The first address that the pointers of a space cannot hold. */
  long endOf(int space) {
    return 1L << bitsOfSpace.getOrDefault(space, 0);
  }

  void readStated() {
    List<Definition> stated = records.all("_Region");
    for (Definition record : stated) {
      Region region = region(record);
      for (int at = 0; at < regions.size(); at++) {
        Optional<String> reason = clash(region, regions.get(at));
        if (reason.isPresent()) {
          records
              .description()
              .report(
                  record
                      .error(BoardRecords.TAG, reason.get())
                      .withNote(stated.get(at).span(), "the other one is here"));
        }
      }
      regions.add(region);
    }
    if (holdsPrograms()) {
      if (regions.stream().noneMatch(it -> it.kind() == Kind.RAM && it.space() == 0)) {
        throw new DiagnosticException(
            stated.get(0).error(BoardRecords.TAG, "the stack needs a RAM in space 0; add one"));
      }
      if (regions.stream().noneMatch(it -> it.kind() != Kind.DEVICE && it.space() == codeSpace)) {
        throw error(
            stated.get(0),
            "Space",
            "the DataLayout puts code in space %d; add a ROM with 'let Space = %1$d;'"
                .formatted(codeSpace));
      }
    }
  }

  private Region region(Definition record) {
    String name = record.getString("RegionName");
    if (!name.matches("[A-Za-z_]\\w*")) {
      throw error(
          record, "RegionName", "a region's name has letters, digits and _, as in \"flash\"");
    }
    long number = record.getInt("Space");
    int space = (int) number;
    if (space != number || !bitsOfSpace.containsKey(space)) {
      throw error(record, "Space", "no MemorySpace has the number " + number);
    }
    long origin = record.getInt("Origin");
    long size = record.getInt("Size");
    if (origin < 0) {
      throw error(record, "Origin", "an address cannot be negative");
    }
    if (size <= 0) {
      throw error(record, "Size", "a region needs at least one byte");
    }
    // Jumps and calls may reach further than pointers do.
    long end = space == codeSpace ? Math.max(endOf(space), 1L << Integer.SIZE) : endOf(space);
    Kind kind = kindOf(record);
    if (size > (kind == Kind.ROM ? end : endOf(space)) - origin) {
      throw error(
          record,
          "Size",
          "this region ends beyond 0x%x, the last address of its space"
              .formatted(endOf(space) - 1));
    }
    long fileOrigin = record.findInt("FileOrigin").orElse(fileBase(space) + origin);
    if (fileOrigin < 0) {
      throw error(record, "FileOrigin", "an address cannot be negative");
    }
    return new Region(name, kind, space, origin, size, fileOrigin);
  }

  private static Kind kindOf(Definition record) {
    if (record.isSubclassOf("ROM")) {
      return Kind.ROM;
    }
    return record.isSubclassOf("RAM") ? Kind.RAM : Kind.DEVICE;
  }

  private static Optional<String> clash(Region one, Region other) {
    if (one.name().equals(other.name())) {
      return Optional.of("two regions have the name '" + one.name() + "'");
    }
    String overlaps = "the region '%s' overlaps '%s'".formatted(one.name(), other.name());
    if (one.space() == other.space()
        && overlap(one.origin(), one.size(), other.origin(), other.size())) {
      return Optional.of(overlaps);
    }
    return overlap(one.fileOrigin(), one.size(), other.fileOrigin(), other.size())
        ? Optional.of(overlaps + " in an ELF file; give one of them another FileOrigin")
        : Optional.empty();
  }

  private static boolean overlap(long first, long size, long otherFirst, long otherSize) {
    return first - otherFirst < otherSize && otherFirst - first < size;
  }

  private long fileBase(int space) {
    long stride = endOf(0) <= LEAST_STRIDE ? LEAST_STRIDE : 1 << 28;
    return stride
        * Stream.concat(Stream.of(codeSpace), bitsOfSpace.keySet().stream())
            .distinct()
            .toList()
            .indexOf(space);
  }

  /** The default RAM leaves out the lowest addresses, so that a null pointer is caught. */
  long defaultOrigin() {
    return Math.min(0x1000, 1L << (bitsOfSpace.getOrDefault(0, 0) / 2));
  }

  /**
   * Gives each space one region. The region of space 0 fills the widest gap between ports and
   * devices.
   */
  void addDefaults(MachineModel machine, List<Long> ports) {
    long limit = Math.min(endOf(0), DEFAULT_END);
    TreeMap<Long, Long> taken = new TreeMap<>(Map.of(limit, limit));
    ports.forEach(port -> taken.put(port, port + 1));
    regions.stream()
        .filter(it -> it.space() == 0)
        .forEach(it -> taken.put(it.origin(), it.origin() + it.size()));
    long origin = 0;
    long end = 0;
    long free = defaultOrigin();
    for (Map.Entry<Long, Long> each : taken.headMap(limit, true).entrySet()) {
      if (each.getKey() - free > end - origin) {
        origin = free;
        end = each.getKey();
      }
      free = Math.max(free, each.getValue());
    }
    regions.add(new Region("ram", Kind.RAM, 0, origin, end - origin, fileBase(0) + origin));
    for (Memories.Space each : machine.memories().spaces()) {
      int space = (int) each.number();
      regions.add(
          new Region(
              each.name(),
              each.isWritable() ? Kind.RAM : Kind.ROM,
              space,
              0,
              Math.min(endOf(space), LEAST_STRIDE),
              fileBase(space)));
    }
  }
}
