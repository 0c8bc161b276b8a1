package dev.jtblgen.codegen.spi;

import dev.jtblgen.ir.Alignments;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Resource;
import dev.jtblgen.mc.select.Synchronization;

/**
 * An address in one space, and what is known of it.
 *
 * @param resource the buffer that the access goes through, on a target that has several
 */
public record Place(
    Node address,
    AddressSpace space,
    long alignment,
    boolean isVolatile,
    Resource resource,
    Synchronization synchronization) {

  public Place(Node address, AddressSpace space, long alignment, boolean isVolatile) {
    this(address, space, alignment, isVolatile, Resource.NONE);
  }

  public Place(
      Node address, AddressSpace space, long alignment, boolean isVolatile, Resource resource) {
    this(address, space, alignment, isVolatile, resource, Synchronization.NONE);
  }

  /** The same place, for an instruction that orders its access. */
  public Place ordered(Synchronization ordering) {
    return new Place(address, space, alignment, isVolatile, resource, ordering);
  }

  /** The same memory, with the address, space and buffer that the hardware uses for it. */
  public Place reachedAs(Node realAddress, AddressSpace realSpace, Resource through) {
    return new Place(realAddress, realSpace, alignment, isVolatile, through, synchronization);
  }

  /** How a value of one type, at an offset from the place, is accessed. */
  public MemoryAccess access(ValueType type, long offset) {
    return new MemoryAccess(
        space, type, Alignments.atOffset(alignment, offset), isVolatile, resource, synchronization);
  }
}
