package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Resource;
import dev.jtblgen.mc.select.Synchronization;

/** An address in one space, and what is known of it. */
public record Place(
    GraphNode address,
    AddressSpace space,
    long alignment,
    boolean isVolatile,
    Resource resource,
    Synchronization synchronization) {
  static final long MOST_BYTES_BY_VALUE = 1 << 16;

  public Place(GraphNode address, AddressSpace space, long alignment, boolean isVolatile) {
    this(address, space, alignment, isVolatile, Resource.NONE);
  }

  public Place(
      GraphNode address,
      AddressSpace space,
      long alignment,
      boolean isVolatile,
      Resource resource) {
    this(address, space, alignment, isVolatile, resource, Synchronization.NONE);
  }

  /** The same place, for an instruction that orders its access. */
  Place ordered(Synchronization ordering) {
    return new Place(address, space, alignment, isVolatile, resource, ordering);
  }

  /** The same bytes, as the hardware reaches them. */
  public Place reachedAs(GraphNode realAddress, AddressSpace realSpace, Resource through) {
    return new Place(realAddress, realSpace, alignment, isVolatile, through, synchronization);
  }

  MemoryAccess access(ValueType type, long offset) {
    return new MemoryAccess(
        space, type, Alignments.atOffset(alignment, offset), isVolatile, resource, synchronization);
  }
}
