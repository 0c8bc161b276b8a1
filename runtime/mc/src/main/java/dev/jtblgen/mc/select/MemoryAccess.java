package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;
import org.jspecify.annotations.Nullable;

/** How a node touches memory. Immutable. */
public final class MemoryAccess {
  private final AddressSpace space;
  private final ValueType type;
  private final long alignment;
  private final boolean isVolatile;
  private final Resource resource;
  private final Synchronization synchronization;

  /** Takes what the accessors of the same names give. */
  public MemoryAccess(
      AddressSpace space, ValueType type, long alignment, boolean isVolatile, Resource resource) {
    this(space, type, alignment, isVolatile, resource, Synchronization.NONE);
  }

  /** The same for an access that the instruction itself orders. */
  public MemoryAccess(
      AddressSpace space,
      ValueType type,
      long alignment,
      boolean isVolatile,
      Resource resource,
      Synchronization synchronization) {
    this.synchronization = synchronization;
    this.space = space;
    this.type = type;
    this.alignment = alignment;
    this.isVolatile = isVolatile;
    this.resource = resource;
  }

  /** The memory. */
  public AddressSpace space() {
    return space;
  }

  /** The type in memory; a load zero-extends it and a store truncates to it. */
  public ValueType type() {
    return type;
  }

  /** What the address is known to be a multiple of. */
  public long alignment() {
    return alignment;
  }

  /** Whether the access may not be dropped, repeated or served from a cache. */
  public boolean isVolatile() {
    return isVolatile;
  }

  /** The buffer that it goes through. */
  public Resource resource() {
    return resource;
  }

  /** The ordering that the instruction must give, besides any fences around it. */
  public Synchronization synchronization() {
    return synchronization;
  }

  /** An access that goes through no particular buffer. */
  public MemoryAccess(AddressSpace space, ValueType type, long alignment, boolean isVolatile) {
    this(space, type, alignment, isVolatile, Resource.NONE);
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
