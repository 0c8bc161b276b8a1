package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.AddressSpace;

/** The memory that threads share. */
final class Memories {
  private final long highBits;
  private final AddressSpace global;
  private final AddressSpace constant = create(Space.CONST, 0, 1 << 10);
  private final AddressSpace shared = create(Space.SHARED, 0, 1 << 12).share();
  private final AddressSpace parameters = create(Space.PARAM, 0, 1 << 8);

  private final GlobalStores globalStores = new GlobalStores();

  /** With 64-bit addresses nothing generic lies below 4 GiB, so a truncated pointer faults. */
  Memories(boolean wide) {
    highBits = wide ? 0x7F00_0000_0000L : 0;
    global = create(Space.GLOBAL, highBits, 1 << 16).share();
  }

  /** A thread's own local memory. */
  static AddressSpace newLocal() {
    return create(Space.LOCAL, 0, 1 << 8);
  }

  private static AddressSpace create(Space space, long highBits, int gap) {
    return new AddressSpace(space.toString(), highBits + space.start, highBits + space.end, gap);
  }

  /** For shared memory this is only the layout, which each block copies. */
  AddressSpace of(Space space) {
    return switch (space) {
      case GLOBAL -> global;
      case CONST -> constant;
      case SHARED, CLUSTER -> shared;
      case PARAM -> parameters;
      case LOCAL, GENERIC -> throw new IllegalArgumentException(space + " memory is not shared");
    };
  }

  GlobalStores globalStores() {
    return globalStores;
  }

  /** What {@code cvta} adds to an address in this space. */
  long window(Space space) {
    return space.window == 0 ? 0 : highBits + space.window;
  }

  Space spaceOf(long genericAddress) {
    return Space.ofGeneric(genericAddress - highBits);
  }

  /** Kernel parameters count as a part of global memory, and a block's memory of its cluster's. */
  boolean isInWindow(long genericAddress, Space space) {
    Space actual = spaceOf(genericAddress);
    return actual == space
        || (actual == Space.PARAM && space == Space.GLOBAL)
        || (actual == Space.SHARED && space == Space.CLUSTER);
  }
}
