package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * How a node touches memory.
 *
 * @param type the type in memory; a load zero-extends it and a store truncates to it
 * @param alignment what the address is known to be a multiple of
 * @param isVolatile whether the access may not be dropped, repeated or served from a cache
 * @param resource the buffer that it goes through
 * @param synchronization the ordering that the instruction must give, besides any fences around it
 */
public record MemoryAccess(
    AddressSpace space,
    ValueType type,
    long alignment,
    boolean isVolatile,
    Resource resource,
    Synchronization synchronization) {
  /** An access that goes through no particular buffer, and is not ordered. */
  public MemoryAccess(AddressSpace space, ValueType type, long alignment, boolean isVolatile) {
    this(space, type, alignment, isVolatile, Resource.NONE, Synchronization.NONE);
  }

  /** An access of another size and alignment to the same memory. */
  public MemoryAccess with(ValueType otherType, long otherAlignment) {
    return new MemoryAccess(
        space, otherType, otherAlignment, isVolatile, resource, synchronization);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MemoryAccess that
        && space == that.space
        && type.equals(that.type)
        && alignment == that.alignment
        && isVolatile == that.isVolatile
        && resource.equals(that.resource)
        && synchronization.equals(that.synchronization);
  }

  @Override
  public int hashCode() {
    return 31 * (31 * type.hashCode() + space.name().hashCode()) + Long.hashCode(alignment);
  }

  @Override
  public String toString() {
    return type + " in " + space + ", align " + alignment + (isVolatile ? ", volatile" : "");
  }
}
