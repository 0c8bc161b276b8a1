package dev.jtblgen.sim.internal.ptx;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A state space. The small spaces use disjoint addresses, and each has its own window of generic
 * addresses, so a missing or wrong {@code cvta} always faults.
 */
enum Space {
  GENERIC(0, 0, 0),
  GLOBAL(0, 0x1000_0000L, 0xC000_0000L),
  CONST(0xC, 0x0100_0000L, 0x0600_0000L),
  SHARED(0xD, 0x0600_0000L, 0x0B00_0000L),
  /** The shared memory of the cluster's other blocks. The block's own keeps its addresses. */
  CLUSTER(0xD, 0x0100_0000L, 0x0600_0000L),
  LOCAL(0xE, 0x0C00_0000L, 0x0D00_0000L),
  PARAM(0xF, 0x0B00_0000L, 0x0C00_0000L);

  /** The generic address of the space's address 0, less the program's high bits. */
  final long window;

  final long start;
  final long end;

  Space(long window, long start, long end) {
    this.window = window << 28;
    this.start = start;
    this.end = end;
  }

  static @Nullable Space named(String directive) {
    return switch (directive) {
      case ".global" -> GLOBAL;
      case ".const" -> CONST;
      case ".shared", ".shared::cta" -> SHARED;
      case ".shared::cluster" -> CLUSTER;
      case ".local" -> LOCAL;
      case ".param", ".param::entry", ".param::func" -> PARAM;
      default -> null;
    };
  }

  /** The space whose window holds a generic address, given without the program's high bits. */
  static Space ofGeneric(long address) {
    long window = address >>> 28;
    if (window == 0xD && CLUSTER.covers(address - CLUSTER.window)) {
      return CLUSTER;
    }
    if (window == 0xE) {
      return LOCAL;
    }
    return window == 0xD ? SHARED : window == 0xC ? CONST : window == 0xF ? PARAM : GLOBAL;
  }

  boolean covers(long address) {
    return address >= start && address < end;
  }

  /** Whether an address in another space is also one in this space. */
  boolean includes(Space other) {
    return other == this || (this == CLUSTER && other == SHARED);
  }

  @Override
  public String toString() {
    return this == CLUSTER ? "shared::cluster" : name().toLowerCase(Locale.ROOT);
  }
}
