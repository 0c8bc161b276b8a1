package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;

/**
 * How a node touches memory.
 *
 * @param space the memory
 * @param type the type in memory; a load zero-extends it and a store truncates to it
 * @param alignment what the address is known to be a multiple of
 * @param isVolatile whether the access may not be dropped, repeated or served from a cache
 * @param resource the buffer that it goes through
 */
public record MemoryAccess(
    AddressSpace space, ValueType type, long alignment, boolean isVolatile, Resource resource) {
  /** An access that goes through no particular buffer. */
  public MemoryAccess(AddressSpace space, ValueType type, long alignment, boolean isVolatile) {
    this(space, type, alignment, isVolatile, Resource.NONE);
  }

  /** An access of another size and alignment to the same memory. */
  public MemoryAccess with(ValueType otherType, long otherAlignment) {
    return new MemoryAccess(space, otherType, otherAlignment, isVolatile, resource);
  }
}
