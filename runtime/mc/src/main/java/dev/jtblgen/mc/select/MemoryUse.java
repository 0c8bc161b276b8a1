package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MemoryOperand;

/** The access of a node, as a memory operand of the instruction that was selected for the node. */
public record MemoryUse(Kind kind, MemoryAccess access) implements MemoryOperand {
  @Override
  public ValueType type() {
    return access.type();
  }

  @Override
  public long alignment() {
    return access.alignment();
  }

  @Override
  public boolean isVolatile() {
    return access.isVolatile();
  }
}
