package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;

/**
 * How a node touches memory.
 *
 * @param space the memory
 * @param type the type in memory; a load zero-extends it and a store truncates to it
 * @param alignment what the address is known to be a multiple of
 * @param isVolatile whether the access may not be dropped, repeated or served from a cache
 */
public record MemoryAccess(
    AddressSpace space, ValueType type, long alignment, boolean isVolatile) {}
