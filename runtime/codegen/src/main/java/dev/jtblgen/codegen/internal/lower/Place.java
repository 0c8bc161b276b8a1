package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.MemoryAccess;

/** An address in one space, and what is known of it. */
public record Place(GraphNode address, AddressSpace space, long alignment, boolean isVolatile) {
  static final long MOST_BYTES_BY_VALUE = 1 << 16;

  MemoryAccess access(ValueType type, long offset) {
    return new MemoryAccess(space, type, DataLayout.alignmentAt(alignment, offset), isVolatile);
  }
}
