package dev.jtblgen.iss.gdb;

import dev.jtblgen.iss.Simulation;
import dev.jtblgen.mc.board.Board;
import dev.jtblgen.mc.board.MemoryRegion;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The memory as a debugger sees it: with the addresses of the ELF file, in one range. */
final class AddressMap {
  /** An address as instructions see it. */
  record Place(int space, long address) {}

  private final Simulation simulation;
  private final List<MemoryRegion> regions;
  private final int codeSpace;
  private final boolean prefersData;

  /**
   * With {@code prefersData}, an address that has memory in space 0 means that memory, and not an
   * address of the file. The {@link StandIn} architecture needs this, since GDB then adds no offset
   * to a data pointer.
   */
  AddressMap(Simulation simulation, boolean prefersData) {
    this.prefersData = prefersData;
    Board board = simulation.board();
    this.simulation = simulation;
    this.regions = Stream.concat(board.regions().stream(), board.devices().stream()).toList();
    this.codeSpace = board.codeSpace();
  }

  /** What the file adds to the addresses of a space. */
  long offsetOf(int space) {
    return regions.stream()
        .filter(each -> each.space() == space)
        .mapToLong(each -> each.fileOrigin() - each.origin())
        .findFirst()
        .orElse(0);
  }

  long codeOffset() {
    return offsetOf(codeSpace);
  }

  Place placeOf(long address) {
    if (prefersData && simulation.isMapped(0, address, 1)) {
      return new Place(0, address);
    }
    for (MemoryRegion region : regions) {
      long offset = address - region.fileOrigin();
      if (Long.compareUnsigned(offset, region.size()) < 0) {
        return new Place(region.space(), region.origin() + offset);
      }
    }
    return new Place(0, address - offsetOf(0));
  }

  private Optional<Place> mapped(long address) {
    return Optional.of(placeOf(address)).filter(it -> simulation.isMapped(it.space, it.address, 1));
  }

  /** The bytes up to the first that has no memory. */
  byte[] read(long address, int length) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int at = 0; at < length && bytes.size() == at; at++) {
      mapped(address + at)
          .ifPresent(it -> bytes.writeBytes(simulation.read(it.space, it.address, 1)));
    }
    return bytes.toByteArray();
  }

  /** Writes all of the bytes, or returns false and writes none. */
  boolean write(long address, byte[] bytes) {
    if (read(address, bytes.length).length < bytes.length) {
      return false;
    }
    for (int at = 0; at < bytes.length; at++) {
      Place place = placeOf(address + at);
      simulation.write(place.space, place.address, new byte[] {bytes[at]});
    }
    return true;
  }
}
