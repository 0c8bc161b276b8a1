package dev.jtblgen.tools.internal.common;

import dev.jtblgen.cli.internal.command.Arguments;
import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.cli.internal.command.Option;
import dev.jtblgen.mc.board.Board;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.board.StartUp;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code --rom} and {@code --ram}, which replace the memories that a description gives. */
public final class RegionOptions {
  public static final Option ROM =
      Option.valued("rom", "ORIGIN,SIZE", "Memory for code and constants; may be repeated");
  public static final Option RAM =
      Option.valued("ram", "ORIGIN,SIZE", "Memory for variables and the stack; may be repeated");

  private static final Pattern NUMBER = Pattern.compile("(?:0x(\\p{XDigit}+)|(\\d+))([kmg]?)");

  private RegionOptions() {}

  /** The board with the regions that the options give. */
  public static Board apply(Board board, Arguments arguments) {
    if (!arguments.has(ROM) && !arguments.has(RAM)) {
      return board;
    }
    List<MemoryRegion> regions = new ArrayList<>(board.regions());
    replace(regions, ROM, arguments, board.codeSpace(), false);
    replace(regions, RAM, arguments, 0, true);
    if (regions.stream().noneMatch(it -> it.isWritable() && it.space() == 0)) {
      throw new CommandException("the description has no RAM, so " + ROM + " needs " + RAM);
    }
    checkOverlaps(regions, board.devices());
    checkPorts(regions, board.ports());
    return new Board(
        regions,
        board.devices(),
        board.codeSpace(),
        board.systemCalls(),
        board.ports(),
        moved(board.startUp(), firstCode(board), firstCode(board.withRegions(regions))),
        board.clangFlags());
  }

  private static void replace(
      List<MemoryRegion> regions, Option option, Arguments arguments, int space, boolean writable) {
    List<String> values = arguments.values(option);
    if (values.isEmpty()) {
      return;
    }
    long shift = fileOffset(regions, space);
    regions.removeIf(it -> it.space() == space && it.isWritable() == writable);
    for (int at = 0; at < values.size(); at++) {
      String[] parts = values.get(at).split(",", -1);
      Optional<Long> origin = number(parts[0]);
      Optional<Long> size = parts.length == 2 ? number(parts[1]) : Optional.empty();
      if (origin.isEmpty() || size.isEmpty() || size.get() == 0 || origin.get() + size.get() < 0) {
        throw new CommandException(
            "%s takes an address and a size, as in 0x8000,64K, not '%s'"
                .formatted(option, values.get(at)));
      }
      String name = (writable ? "ram" : "rom") + (at == 0 ? "" : String.valueOf(at + 1));
      regions.add(
          new MemoryRegion(name, space, origin.get(), size.get(), writable, origin.get() + shift));
    }
  }

  /** What an ELF file adds to the addresses of a space. */
  public static long fileOffset(List<MemoryRegion> regions, int space) {
    return regions.stream()
        .filter(it -> it.space() == space)
        .mapToLong(it -> it.fileOrigin() - it.origin())
        .findFirst()
        .orElse(0);
  }

  /** A decimal or hexadecimal number, which may end in K, M or G. */
  public static Optional<Long> number(String text) {
    Matcher parts = NUMBER.matcher(text.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      return Optional.empty();
    }
    try {
      long number =
          parts.group(1) == null
              ? Long.parseLong(parts.group(2))
              : Long.parseLong(parts.group(1), 16);
      int power = parts.group(3).isEmpty() ? 0 : "kmg".indexOf(parts.group(3)) + 1;
      return Optional.of(Math.multiplyExact(number, 1L << (10 * power)));
    } catch (NumberFormatException | ArithmeticException tooLarge) {
      return Optional.empty();
    }
  }

  private static void checkOverlaps(List<MemoryRegion> regions, List<MemoryRegion> devices) {
    List<MemoryRegion> earlier = new ArrayList<>(devices);
    for (MemoryRegion one : regions) {
      for (MemoryRegion other : earlier) {
        if (one.space() == other.space()
            && one.origin() - other.origin() < other.size()
            && other.origin() - one.origin() < one.size()) {
          throw new CommandException(
              "the region %s overlaps %s".formatted(describe(one), describe(other)));
        }
      }
      earlier.add(one);
    }
  }

  private static void checkPorts(List<MemoryRegion> regions, Board.Ports ports) {
    long[] addresses = ports.addresses();
    for (MemoryRegion region : regions) {
      for (long port : addresses) {
        if (region.space() == 0
            && port >= region.origin()
            && port - region.origin() < region.size()) {
          throw new CommandException(
              "the region %s covers the port at 0x%x; move the region, or give the description other Ports"
                  .formatted(describe(region), port));
        }
      }
    }
  }

  private static String describe(MemoryRegion region) {
    return "'%s' (0x%x to 0x%x)"
        .formatted(region.name(), region.origin(), region.origin() + region.size() - 1);
  }

  private static long firstCode(Board board) {
    return board.regions().stream()
        .filter(it -> it.space() == board.codeSpace() && !it.isWritable())
        .mapToLong(MemoryRegion::origin)
        .findFirst()
        .orElse(-1);
  }

  /**
   * A vector table at the start of the ROM moves with the ROM, as a program behind a boot loader
   * needs.
   */
  private static StartUp moved(StartUp start, long from, long to) {
    return new StartUp(
        start.reset(),
        start.halt(),
        start.threadPointer(),
        start.vectors().stream()
            .map(
                it ->
                    it.address() == from
                        ? new StartUp.VectorTable(to, it.symbols(), it.jump())
                        : it)
            .toList(),
        start.sections(),
        start.routines());
  }
}
