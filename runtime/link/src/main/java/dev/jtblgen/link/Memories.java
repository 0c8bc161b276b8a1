package dev.jtblgen.link;

import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.machine.MemorySpace;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Chooses the regions for code, constants and variables. */
final class Memories {
  /** Stands for the RAM of a machine that has none, so that only a program that needs it fails. */
  static final MemoryRegion NO_RAM = new MemoryRegion("", 0, 0, 0, true, 0);

  final MemoryRegion code;
  final MemoryRegion constants;
  final MemoryRegion data;

  /** The ROM from which start-up code copies the first values of variables, if it does. */
  final Optional<MemoryRegion> dataSource;

  /** The unit in which an operating system protects memory; 1 if there is no such system. */
  final long pageSize;

  private final LinkOptions options;

  Memories(LinkOptions options) throws LinkException {
    this.options = options;
    if (options.isHosted()) {
      code = new MemoryRegion("memory", 0, 0, 1L << Math.min(options.pointerBits, 47), true, 0);
      constants = code;
      data = code;
      dataSource = Optional.empty();
      pageSize = Math.min(0x1000, code.size() / 256);
      return;
    }
    code =
        rom(options.codeSpace)
            .or(() -> first(region -> region.space() == options.codeSpace))
            .orElseThrow(
                () ->
                    new LinkException(
                        List.of("no region can hold code: none is in space " + options.codeSpace)));
    data = first(region -> region.space() == 0 && region.isWritable()).orElse(NO_RAM);
    constants = rom(0).orElse(data);
    dataSource = rom(0).or(() -> rom(options.codeSpace));
    pageSize = 1;
  }

  /** Whether an operating system loads the program. */
  boolean isHosted() {
    return options.isHosted();
  }

  /** Whether instructions and data have separate addresses. */
  boolean isHarvard() {
    return code.space() != 0;
  }

  /** Whether constants are copied to RAM with the variables, since no load reaches the ROM. */
  boolean areConstantsData() {
    return isHarvard() && constants.equals(data);
  }

  /** Whether a pointer to constants in the space of the code can hold an address. */
  boolean reachesCodeAt(long address) {
    return options.spaces.stream()
        .filter(space -> space.number() == code.space())
        .allMatch(
            space -> Long.SIZE - Long.numberOfLeadingZeros(address) <= space.pointer().bits());
  }

  /** The first address that a program uses in a region. An operating system keeps the lowest. */
  long start(MemoryRegion region) {
    return options.isHosted() ? 16 * pageSize : region.origin();
  }

  Optional<MemoryRegion> atFileAddress(long address) {
    return options.isHosted()
        ? Optional.of(code).filter(region -> holds(region, address))
        : first(region -> holds(region, address));
  }

  /** The region after which a section is named, as {@code .eeprom} is. */
  Optional<MemoryRegion> namedBy(String section) {
    return first(region -> SectionKind.isInFamily(section, "." + region.name()));
  }

  /**
   * The space whose variables a section holds. {@code .flash.data} claims all of {@code .flash}.
   */
  Optional<MemorySpace> spaceOf(String section, boolean isNamed) {
    return options.spaces.stream()
        .filter(space -> space.number() != 0 && SectionKind.isInFamily(section, space.section()))
        .findFirst()
        .or(
            () ->
                options.spaces.stream()
                    .filter(space -> isNamed && space.number() != 0)
                    .filter(space -> SectionKind.isInFamily(section, firstWord(space.section())))
                    .findFirst());
  }

  Optional<MemoryRegion> regionOf(MemorySpace space) {
    return first(region -> region.space() == space.number());
  }

  private static String firstWord(String section) {
    int dot = section.indexOf('.', 1);
    return dot < 0 ? section : section.substring(0, dot);
  }

  private static boolean holds(MemoryRegion region, long fileAddress) {
    return Long.compareUnsigned(fileAddress - region.fileOrigin(), region.size()) < 0;
  }

  private Optional<MemoryRegion> rom(int space) {
    return first(region -> region.space() == space && !region.isWritable());
  }

  private Optional<MemoryRegion> first(Predicate<MemoryRegion> test) {
    return options.regions.stream().filter(test).findFirst();
  }
}
